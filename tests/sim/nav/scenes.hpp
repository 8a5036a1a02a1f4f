// Maps and crowds for the navigation tests.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "sim/content/text_map.hpp"
#include "sim/core/random.hpp"
#include "sim/nav/crowd.hpp"
#include "tests/support/grids.hpp"

namespace gamekeeper::testing {

using Rows = std::vector<std::string>;

inline NavMap navMapOf(const Rows& rows, NavMap::Preparation preparation = NavMap::Preparation::full) {
  auto map = readMapRows(rows).value();
  return NavMap(std::move(map.grid), std::move(map.doors), preparation);
}

inline Rows openRows(int width, int height) {
  Rows rows(static_cast<std::size_t>(height), std::string(static_cast<std::size_t>(width), '.'));
  return rows;
}

/// Each cell is wall, or else a door, with those chances.
inline Rows noisyRows(Random& random, int width, int height, double walls, double doors) {
  Rows rows = openRows(width, height);
  for (std::string& row : rows) {
    for (char& letter : row) {
      if (random.chance(doors)) letter = random.chance(0.7) ? 'd' : 'D';
      if (random.chance(walls)) letter = '#';
    }
  }
  return rows;
}

inline Cell anyOpenCell(Random& random, const Ground& ground) {
  for (;;) {
    if (const Cell cell = anyCell(ground.map().grid(), random); ground.isOpen(cell)) return cell;
  }
}

/// A room with nothing but a crowd in it.
struct Scene {
  static constexpr double radius = 0.3;

  explicit Scene(const Rows& rows, int ticksPerSecond = 20)
      : map(navMapOf(rows)), ground(map), tickRate(ticksPerSecond), crowd(world, ground, tickRate) {}

  EntityId add(Vec2 place, double speed = 4, Manner manner = Manner::yields) {
    Entity& entity = world.spawn("walker", place);
    entity.radius = radius;
    return crowd.add({.entity = entity.id, .speed = speed, .manner = manner}).entity;
  }

  EntityId send(Vec2 from, Vec2 to, double speed = 4) {
    const EntityId entity = add(from, speed);
    crowd.goTo(entity, to);
    return entity;
  }

  Vec2 placeOf(EntityId entity) const { return world[entity].position; }

  void run(double seconds) {
    for (int tick = 0; tick < seconds * tickRate; ++tick) crowd.step();
  }

  bool allArrived() const {
    return std::ranges::all_of(crowd.walkers(), [](const Walker& walker) {
      return walker.agent.arrived() || walker.agent.status() == NavStatus::idle;
    });
  }

  /// How many pairs overlap by more than a hundredth of a cell.
  int overlaps() const {
    std::vector<Vec2> places;
    for (const Entity& entity : world.slots()) places.push_back(entity.position);
    std::ranges::sort(places, {}, &Vec2::x);
    int pairs = 0;
    for (std::size_t a = 0; a < places.size(); ++a) {
      for (std::size_t b = a + 1; b < places.size() && places[b].x - places[a].x < 2 * radius; ++b) {
        pairs += length(places[a] - places[b]) < 2 * radius - 0.01 ? 1 : 0;
      }
    }
    return pairs;
  }

  struct Outcome {
    bool arrived = false;
    double seconds = 0;
    /// Summed over the ticks.
    int overlaps = 0;
  };

  Outcome runUntilAllArrive(double mostSeconds) {
    Outcome outcome;
    for (int tick = 1; !outcome.arrived && tick <= mostSeconds * tickRate; ++tick) {
      crowd.step();
      outcome = {allArrived(), static_cast<double>(tick) / tickRate, outcome.overlaps + overlaps()};
    }
    return outcome;
  }

  void describe(Archive& archive) { archive(ground, world, crowd); }

  NavMap map;
  Ground ground;
  World world;
  int tickRate;
  Crowd crowd;
};

/// Two halls joined by a corridor, with a crowd in each that is sent to the other.
struct Crossing {
  int width = 4;
  int length = 20;
  int each = 50;
  double speed = 4;
  int tickRate = 20;
  /// With no halls, the crowds start and end in the corridor itself.
  bool halls = true;
  /// Whether a whole crowd is sent to one place, or each walker to where one of the others began.
  bool oneTarget = false;

  std::unique_ptr<Scene> make(std::uint64_t seed) const {
    const int depth = halls ? 10 : each / width + 4;
    const int height = halls ? 12 : width;
    const int top = (height - width) / 2;
    Rows rows = openRows(2 * depth + length, height);
    for (int row = 0; row < height; ++row) {
      if (row >= top && row < top + width) continue;
      std::fill_n(rows[static_cast<std::size_t>(row)].begin() + depth, length, '#');
    }
    auto scene = std::make_unique<Scene>(rows, tickRate);
    Random random(seed);
    const auto west = placesIn(random, Grid(depth - 2, height), 0);
    const auto east = placesIn(random, Grid(depth - 2, height), depth + length + 2);
    const Vec2 westEnd{2, height / 2.0};
    const Vec2 eastEnd{2 * depth + length - 3.0, height / 2.0};
    for (std::size_t index = 0; index < west.size(); ++index) {
      scene->send(west[index], oneTarget ? eastEnd : east[index], speed * random.between(0.8, 1.2));
      scene->send(east[index], oneTarget ? westEnd : west[index], speed * random.between(0.8, 1.2));
    }
    return scene;
  }

  std::vector<Vec2> placesIn(Random& random, const Grid& area, int firstColumn) const {
    std::vector<Vec2> places;
    while (std::ssize(places) < each) {
      const Vec2 place = centreOf(anyCell(area, random) + Cell{firstColumn, 0});
      if (std::ranges::find(places, place) == places.end()) places.push_back(place);
    }
    return places;
  }
};

}  // namespace gamekeeper::testing
