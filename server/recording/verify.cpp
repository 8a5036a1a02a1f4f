#include "server/recording/verify.hpp"

#include <utility>

#include "server/recording/format.hpp"
#include "server/recording/order_json.hpp"
#include "server/recording/playback.hpp"
#include "server/script_host.hpp"

namespace gamekeeper {
namespace {

using Verdict = Result<std::optional<Difference>>;

/// It has the limit on time, since the script may be anybody's, but prints nothing.
ScriptHost silentHost() {
  ScriptHost host = hostForScripts("");
  host.print = nullptr;
  return host;
}

Result<std::unique_ptr<Match>> matchAtStart(const Playback& playback, const Additions& additions) {
  const auto content = Content::from(playback.content());
  const auto hosted = content ? hostGame(*content, additions) : std::unexpected(content.error());
  if (!hosted) return failure("bad_recording", "its game cannot be loaded: {}", hosted.error().message);
  const auto& game = (*hosted)->game;
  const std::uint64_t seed = playback.header().seed;
  auto match = std::make_unique<Match>(game, seed, game->usualChoices(), silentHost());
  if (!restore(*match, playback.start())) {
    return failure("bad_recording", "its starting state is damaged, or was saved by a version that differs");
  }
  if (!playback.fresh()) return match;
  return std::make_unique<Match>(game, seed, match->stage().choices, silentHost());
}

Result<> carryOutAll(Match& match, const nlohmann::json& orders) {
  for (const nlohmann::json& each : orders) {
    auto document = Document::parse(each.dump(), "", "bad_recording");
    if (!document) return std::unexpected(document.error());
    const auto order = document->read([&](const Field& field) { return readOrder(field, match); });
    if (!order) return std::unexpected(order.error());
    std::ignore = carryOut(match, *order);
  }
  return {};
}

/// The parts of a message that a viewer is shown. Event numbers are left out, since they count events from before the
/// starting state.
nlohmann::json shownIn(const nlohmann::json& message) {
  nlohmann::json shown;
  for (const char* key : {"tick", "state", "patch", "events"}) shown[key] = memberOf(message, key);
  for (nlohmann::json& event : shown["events"]) {
    if (event.is_object()) event.erase("n");
  }
  return shown;
}

/// `told` is the Narrator's, still open.
std::optional<Difference> compareShown(std::string told, const Playback& playback) {
  closeLine(told);
  const nlohmann::json recorded = shownIn(playback.message());
  const nlohmann::json simulated = shownIn(nlohmann::json::parse(told, nullptr, false));
  if (recorded == simulated) return std::nullopt;
  const std::string path = nlohmann::json::diff(recorded, simulated).at(0).at("path");
  return Difference{playback.tick(), fmt::format("what is shown differs at {}", quote(path))};
}

std::optional<Difference> compareTick(const Match& match, Narrator& narrator, const Playback& playback) {
  std::string told;
  narrator.openTick(told);
  if (auto difference = compareShown(std::move(told), playback)) return difference;
  const nlohmann::json& hash = memberOf(playback.message(), "hash");
  if (hash.is_null() || hash == recordedHash(save(match))) return std::nullopt;
  return Difference{playback.tick(), "the match's hash differs, though what is shown is still the same"};
}

Verdict simulateAgain(Playback& playback, Match& match) {
  if (playback.fresh() && save(match) != playback.start()) {
    return Difference{playback.tick(), "the seed does not give the starting state"};
  }
  Narrator narrator(match);
  std::string snapshot;
  narrator.openSnapshot(snapshot);
  if (auto difference = compareShown(std::move(snapshot), playback)) return difference;

  Result<bool> more = playback.advance();
  for (; more.value_or(false); more = playback.advance()) {
    if (playback.tick() == match.stage().tick) continue;
    if (const auto done = carryOutAll(match, memberOf(playback.message(), "orders")); !done) {
      return failure("bad_recording", "tick {} has an order that no room gives: {}", playback.tick(),
                     done.error().message);
    }
    match.step();
    if (auto difference = compareTick(match, narrator, playback)) return difference;
  }
  if (!more) return std::unexpected(more.error());
  return std::nullopt;
}

}  // namespace

Verdict verifyRecording(std::string_view file, const Additions& additions) {
  Playback playback(file);
  if (const auto opened = playback.open(); !opened) return std::unexpected(opened.error());
  try {
    const auto match = matchAtStart(playback, additions);
    if (!match) return std::unexpected(match.error());
    return simulateAgain(playback, **match);
  } catch (const ScriptFailure& failed) {
    const std::string_view what = failed.what();
    return Difference{playback.tick(), fmt::format("the script fails: {}", quote(what.substr(0, what.find('\n'))))};
  }
}

}  // namespace gamekeeper
