#include "server/cli/trails.hpp"

#include <algorithm>

namespace gamekeeper {
namespace {

/// Past this the picture shows the start of the match only. It is about 15 MB.
constexpr std::size_t mostPlaces = 1'000'000;
/// Slow to fast.
constexpr auto speedColours = words("#440154", "#414487", "#2a788e", "#22a884", "#7ad151", "#f0c808");

}  // namespace

void Trails::record(const Match& match) {
  const Stage& stage = match.stage();
  if (places_ >= mostPlaces) return;
  for (const Entity& entity : stage.world.slots()) {
    if (!entity.id) continue;
    Trail& trail = trails_[entity.id];
    if (trail.places.empty()) {
      trail.group = entity.inPlay && entity.bot ? fmt::format("{} {}", nameOf(stage.difficultyOf(entity)), entity.kind)
                                                : entity.kind;
    } else if (trail.places.back() == entity.position) {
      continue;
    } else if (entity.previous == entity.position) {
      trail.jumps.push_back(trail.places.size());
    }
    trail.places.push_back(entity.position);
    trail.speeds.push_back(std::abs(entity.speed));
    ++places_;
  }
}

void Trails::drawLine(const Trail& trail, Vec2 shift, std::string_view colour, double pixels, Picture& picture) {
  std::vector<Vec2> stretch;
  for (std::size_t index = 0; index < trail.places.size(); ++index) {
    stretch.push_back(trail.places[index] + shift);
    if (index + 1 < trail.places.size() && !std::ranges::binary_search(trail.jumps, index + 1)) continue;
    picture.line(stretch, colour, pixels, 0.65);
    stretch.clear();
  }
}

void Trails::drawBySpeed(const Trail& trail, Picture& picture) {
  const double band = std::max(std::ranges::max(trail.speeds), 1.0) / speedColours.size();
  const auto bandOf = [&](std::size_t index) {
    return std::min(static_cast<std::size_t>(trail.speeds[index] / band), speedColours.size() - 1);
  };
  for (std::size_t start = 0, end = 1; end < trail.places.size(); ++end) {
    if (bandOf(end) == bandOf(start) && end + 1 < trail.places.size()) continue;
    picture.line(std::span(trail.places).subspan(start, end - start + 1), speedColours[bandOf(start)],
                 std::clamp(2 / picture.pixel(), 2.5, 6.0));
    start = end;
  }
  for (std::size_t index = 0; index < speedColours.size(); ++index) {
    const double from = band * static_cast<double>(index);
    picture.explain(speedColours[index], fmt::format("{:.0f} to {:.0f} m/s", from, from + band));
  }
}

void Trails::draw(const Match& match, Picture& picture) const {
  const auto standings = match.rules().standings();
  if (!picture.hasGrid() && !standings.empty() && trails_.contains(standings.front().entity)) {
    for (const auto& [id, trail] : trails_) drawLine(trail, {}, "#777", 0.5, picture);
    drawBySpeed(trails_.at(standings.front().entity), picture);
    picture.dot(trails_.at(standings.front().entity).places.front(), "#000", 9);
    picture.explain("#000", "the winner's start");
    return;
  }
  std::vector<std::string_view> groups;
  for (const auto& [id, trail] : trails_) {
    const auto group = static_cast<std::size_t>(std::ranges::find(groups, trail.group) - groups.begin());
    const std::string_view colour = Picture::colour(group);
    if (group == groups.size()) {
      groups.emplace_back(trail.group);
      picture.explain(colour, trail.group);
    }
    // Each is drawn a little to one side, so that trails along the same cells all show.
    const Vec2 shift = trail.places.size() > 1 ? unitVector(id.generation * 2.4) * 0.2 : Vec2{};
    drawLine(trail, shift, colour, 2, picture);
    picture.dot(trail.places.front() + shift, colour, 7);
    if (trail.places.size() > 1) picture.dot(trail.places.back() + shift, colour, 13);
  }
}

}  // namespace gamekeeper
