#include "sim/rules/rail/rail_file.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "sim/rail/railway.hpp"
#include "sim/rail/routes.hpp"
#include "sim/rules/rail/rail_rules.hpp"

namespace gamekeeper {
namespace {

constexpr char startMark = 'S';
constexpr int mostRailBots = 1000;

[[noreturn]] void failAtMap(const Field& map, std::string_view problem) {
  map.fail(map.isText() ? fmt::format("{}: {}", map.text(4096), problem) : std::string(problem));
}

Track readTrack(const Field& field, const GridMap& map) {
  // Dots on a ground of spaces look like a track, and would be read as one open field.
  if (const auto space = map.spaceAmongDots) {
    failAtMap(field, fmt::format("row {}, column {} is a space, which could be track or not; use . for track and # for "
                                 "all else",
                                 space->row + 1, space->column + 1));
  }
  if (!map.doors.empty()) failAtMap(field, "a track has no doors; use . for track and # for all else");
  auto track = Track::make(map.grid);
  if (!track) failAtMap(field, track.error().message);
  return std::move(*track);
}

CarriageModel readModel(const Field& field) {
  CarriageModel model;
  model.topSpeed = field["topSpeed"].number({0.1, 50, "tiles a second"}, model.topSpeed);
  model.acceleration = field["acceleration"].number({0.1, 1000, "tiles a second squared"}, model.topSpeed);
  if (const Field rate = field["turnRate"]) model.turnRate = rate.number({1, 100'000, "degrees a second"}) * (pi / 180);
  return model;
}

/// Seats and bots that the file leaves out are fewer on a small track.
void readCarriages(const GameFile& file, RailSettings& settings) {
  const auto capacity = static_cast<int>(capacityOf(settings.track));
  const int comfortable = std::min(capacity, std::max(2, static_cast<int>(settings.track.size() / 8)));
  const int usualSeats = std::clamp(comfortable / 2, 1, 4);
  int seats = file["seats"].count(0, mostSeats, usualSeats);
  settings.bots = readBots(file["bots"], mostRailBots, std::clamp(comfortable - seats, 0, 3));
  const auto bots = static_cast<int>(settings.bots.size());
  if (!file["seats"]) seats = std::clamp(capacity - bots, 1, usualSeats);
  if (seats + bots > capacity) {
    file[bots > 0 ? "bots" : "seats"].fail(fmt::format(
        "{} seats and {} bots are too many for a track of {} tiles; use at most {} in all, or a longer track", seats,
        bots, settings.track.size(), capacity));
  }
  if (seats + bots == 0) file["seats"].refuse("use at least 1, or add bots");
  settings.outline.seats = seats;
  settings.outline.bots = bots;
}

/// Ten minutes, or on a long track the time to cross it ten times for each token that is needed.
double usualRoundSeconds(const RailSettings& settings, int tokensToWin) {
  Routes routes(settings.track, crashCostOf(settings.model));
  routes.planTo(0);
  int across = 0;
  for (Tile tile = 0; tile < settings.track.size(); ++tile) {
    for (const Direction heading : allDirections) {
      const Approach arrival = settings.track.leaving(tile, heading);
      if (arrival.tile != noTile) across = std::max(across, routes.costFrom(arrival));
    }
  }
  return std::clamp(std::ceil(10.0 * tokensToWin * across / settings.model.topSpeed), 600.0, mostSeconds);
}

class RailRuleSet final : public RuleSet {
 public:
  explicit RailRuleSet(GameFile& file) : settings_(file) {}

  const Outline& outline() const override { return settings_.outline; }
  std::unique_ptr<Rules> makeRules(Stage& stage) const override { return makeRailRules(settings_, stage); }
  Vec2 readPlace(const Field& at) const override { return settings_.map.readPlace(at); }

  std::optional<Habitat> habitat() const override {
    static constexpr auto kinds = words("carriage", "token");
    return Habitat{.map = settings_.map, .starts = {settings_.track.cellOf(0)}, .kinds = kinds};
  }

  void showWorld(Facts& facts) const override {
    settings_.map.show(facts);
    const auto carriage = facts.object("carriage");
    facts.hundredths("length", carriageLength);
    facts.hundredths("topSpeed", settings_.model.topSpeed);
    facts.hundredths("acceleration", settings_.model.acceleration);
  }

 private:
  RailSettings settings_;
};

}  // namespace

RailSettings::RailSettings(GameFile& file)
    : map(readGridMap(file, {&startMark, 1})),
      track(readTrack(file["map"], map)),
      model(readModel(file["carriage"])),
      landmarks(track, model),
      outline{.controls = Controls::turn, .topics = {tokenCollectedTopic, carriageCrashedTopic}, .pickupRadius = 0.2} {
  for (const Cell cell : map.cellsMarked(startMark)) starts.push_back(track.tileAt(cell));
  readCarriages(file, *this);
  constexpr Range tokens{1, 1000};
  const auto needed = static_cast<int>(file["tokensToWin"].integer(tokens, 5));
  tokensToWin =
      file.offer({.name = "tokensToWin", .range = tokens, .usual = static_cast<double>(needed), .whole = true});
  constexpr Range round = above(0, mostSeconds, "seconds");
  roundSeconds =
      file.offer({"roundSeconds", round, file["roundSeconds"].number(round, usualRoundSeconds(*this, needed))});
}

std::unique_ptr<const RuleSet> loadRail(GameFile& file) { return std::make_unique<RailRuleSet>(file); }

}  // namespace gamekeeper
