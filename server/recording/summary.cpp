#include "server/recording/summary.hpp"

#include <fmt/chrono.h>

#include <algorithm>
#include <charconv>
#include <set>

#include "sim/rules/show.hpp"

namespace gamekeeper {
namespace {

void notePlayer(RecordingSummary& summary, std::string_view id, const nlohmann::json& name) {
  constexpr std::size_t mostListed = 10'000;
  constexpr std::size_t longestNameBytes = 256;
  const auto* text = name.get_ptr<const std::string*>();
  std::uint32_t number = 0;
  std::from_chars(std::to_address(id.begin()), std::to_address(id.end()), number);
  if (number == 0 || !text || text->size() > longestNameBytes || summary.players.size() >= mostListed) return;
  summary.players.emplace(number, *text);
}

void noteEvents(RecordingSummary& summary, const nlohmann::json& events) {
  for (const nlohmann::json& event : events) {
    ++summary.events;
    const nlohmann::json& topic = memberOf(event, "topic");
    const auto* player = memberOf(event, "player").get_ptr<const std::string*>();
    if (player && topic == topicOf(SeatChange::joined)) notePlayer(summary, *player, memberOf(event, "name"));
    if (topic == topicOf(Phase::finished)) summary.results = memberOf(event, "results");
  }
}

/// Who comes first, and then the figures.
void showResultRow(const nlohmann::json& row, std::set<std::string_view>& columns, Facts& facts) {
  // A key is printed as it is, and a table is as wide as its keys together.
  constexpr std::size_t mostColumns = 32;
  constexpr std::size_t longestCellBytes = 512;
  const auto isPlain = [](unsigned char letter) { return letter >= ' ' && letter < 0x7f; };
  const auto show = [&](std::string_view key) {
    const std::string value = memberOf(row, key).dump();
    if (!row.contains(key) || key.size() + value.size() > longestCellBytes || !std::ranges::all_of(key, isPlain))
      return;
    if (columns.size() < mostColumns) columns.insert(key);
    if (!columns.contains(key)) return;
    memberOf(row, key).is_boolean() ? facts.flag(Key(key), value == "true") : facts.json(Key(key), value);
  };
  constexpr auto first = words("place", "player", "name", "score");
  const auto members = facts.object();
  std::ranges::for_each(first, show);
  for (auto member = row.begin(); member != row.end(); ++member) {
    if (std::ranges::count(first, member.key()) == 0) show(member.key());
  }
}

}  // namespace

Result<RecordingSummary> RecordingSummary::of(std::string_view file) {
  Playback playback(file);
  if (const auto opened = playback.open(); !opened) return std::unexpected(opened.error());
  RecordingSummary summary;
  summary.header = playback.header();
  summary.firstTick = playback.tick();
  const nlohmann::json& state = memberOf(playback.message(), "state");
  summary.results = memberOf(state, "results");
  for (const auto& seat : memberOf(state, "players").items()) {
    notePlayer(summary, seat.key(), memberOf(seat.value(), "name"));
  }
  Result<bool> more = playback.advance();
  for (; more.value_or(false); more = playback.advance()) noteEvents(summary, memberOf(playback.message(), "events"));
  if (!more) return std::unexpected(more.error());
  summary.lastTick = playback.tick();
  summary.cutShort = playback.cutShort();
  return summary;
}

void RecordingSummary::show(Facts& facts) const {
  facts.text("game", header.game);
  facts.text("rules", header.rules);
  facts.integer("round", header.round);
  if (header.part != 1) facts.integer("part", header.part);
  facts.text("startedAt", fmt::format("{:%FT%TZ}", fmt::gmtime(header.startedAt)));
  facts.text("server", header.server);
  facts.text("seed", std::to_string(header.seed));
  facts.integer("firstTick", firstTick);
  facts.integer("ticks", lastTick - firstTick);
  facts.thousandths("seconds", static_cast<double>(lastTick - firstTick) / header.tickRate);
  facts.integer("events", events);
  facts.flag("cutShort", cutShort);
  {
    const auto list = facts.list("players");
    for (const auto& [id, name] : players) {
      const auto row = facts.object();
      facts.id("player", static_cast<PlayerId>(id));
      facts.text("name", name);
    }
  }
  if (!results.is_array()) return;
  const auto list = facts.list("results");
  std::set<std::string_view> columns;
  for (std::size_t row = 0; row < std::min(results.size(), mostResultRows); ++row) {
    if (results[row].is_object()) showResultRow(results[row], columns, facts);
  }
}

}  // namespace gamekeeper
