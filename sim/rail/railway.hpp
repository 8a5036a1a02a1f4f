// Carriages racing for a token on one track.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "sim/core/per_entity.hpp"
#include "sim/core/random.hpp"
#include "sim/rail/carriage.hpp"

namespace gamekeeper {

/// In tiles. Between two looks for collisions no carriage goes further, so none can pass through another.
inline constexpr double longestStride = 0.25;

/// `junction` is a T-junction reached with no choice of left or right.
enum class CrashCause : std::uint8_t { deadEnd, junction, carriage };
constexpr auto namesOf(CrashCause /*tag*/) { return words("deadEnd", "junction", "carriage"); }

/// Told of what happens within a step, as it happens. It must not add or remove carriages.
class RailwayObserver {
 public:
  virtual ~RailwayObserver() = default;

  /// The carriage has reached the waypoint of `to`, and its `progress` may be a little past 1. This is the last moment
  /// to set its `choice`.
  virtual void atWaypoint(Carriage& /*carriage*/) {}
  /// It has stopped and turned back. `other` is the carriage that it hit, if any.
  virtual void crashed(const Carriage& /*carriage*/, CrashCause /*cause*/, EntityId /*other*/) {}
  /// The next token is in place already.
  virtual void collected(const Carriage& /*carriage*/) {}
};

struct Token {
  Tile tile = 0;
  /// Counts the railway's tokens from 1.
  std::uint32_t number = 0;
  /// Seconds since it appeared.
  double age = 0;

  void describe(auto& archive) { archive(tile, number, age); }
};

/// The most carriages that still leave a tile free for the token.
inline std::size_t capacityOf(const Track& track) { return (track.size() - 1) / 2; }

class Railway {
 public:
  /// The track must outlive it. It has no carriages, and a token on a random tile.
  Railway(const Track& track, CarriageModel model, Random& random, int tokensToWin = 5);

  /// Puts a carriage at rest on a tile's waypoint, facing an open direction. A token there moves elsewhere. The caller
  /// keeps within `capacityOf`. The reference lasts until the next add or remove.
  Carriage& add(EntityId entity, Tile tile, Direction heading, Random& random);
  /// The same for one that is there already, onto a free tile.
  void stand(Carriage& carriage, Tile tile, Direction heading) const;
  void remove(EntityId entity) { carriages_.remove(entity); }
  /// Whether no carriage is coming from it or going to it.
  bool isFree(Tile tile) const;
  /// A random free tile without the token.
  Tile anyFreeTile(Random& random) const;
  void placeToken(Tile tile) { token_ = {tile, token_.number + 1}; }

  /// Moves everything on by `dt` seconds, unless somebody has won.
  void step(double dt, Random& random, RailwayObserver& observer);

  const Track& track() const { return *track_; }
  const CarriageModel& model() const { return model_; }
  const PerEntity<Carriage>& carriages() const { return carriages_; }
  /// Null if there is none.
  Carriage* find(EntityId entity) { return carriages_.find(entity); }
  const Token& token() const { return token_; }
  /// How long the step in hand lets the carriages move between two looks for collisions.
  double strideSeconds() const { return strideSeconds_; }
  int tokensToWin() const { return tokensToWin_; }
  /// The first to have that many tokens, or no id.
  EntityId winner() const { return winner_; }

  /// Restore it into a railway with the same track and model.
  void describe(Archive& archive);

 private:
  struct Collision {
    std::size_t carriage = 0;
    EntityId other;
    /// How far back it first touched, in tiles.
    double overshoot = 0;
  };

  void passWaypoint(Carriage& carriage, RailwayObserver& observer);
  void crash(Carriage& carriage, CrashCause cause, EntityId other, RailwayObserver& observer);
  void collide(const Collision& collision, Random& random, RailwayObserver& observer);
  void findCollisions(double dt);
  void checkCollision(std::size_t index, const Carriage& other, double dt);
  void collectToken(Random& random, RailwayObserver& observer);

  const Track* track_;
  CarriageModel model_;
  int tokensToWin_;
  PerEntity<Carriage> carriages_;
  Token token_{.tile = noTile};
  EntityId winner_;
  /// Every step sets it before it is read, so it is not saved.
  double strideSeconds_ = 0.05;
  std::vector<Collision> collisions_;
};

}  // namespace gamekeeper
