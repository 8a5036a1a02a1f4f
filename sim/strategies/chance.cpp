#include "sim/strategies/chance.hpp"

#include <numeric>
#include <utility>

namespace gamekeeper {
namespace {

constexpr std::string_view badStrategy = "bad_strategy";

Result<> checkProbability(double value) {
  if (value >= 0 && value <= 1) return {};
  return failure(badStrategy, "{} is not a probability; use a number from 0 to 1", value);
}

class Idle final : public StrategyWith<NoMemory> {
  Vec2 decide(Actor& /*actor*/, NoMemory& /*memory*/) const override { return {}; }

  void reveal(const NoMemory& /*memory*/, Mind& mind) const override {
    mind.brain = "idle";
    mind.state = "idle";
  }
};

class RandomWalk final : public StrategyWith<std::optional<Vec2>> {
 public:
  explicit RandomWalk(double changeProb) : changeProb_(changeProb) {}

  void redraw(State& state) const override { memoryIn(state).reset(); }

 private:
  Vec2 decide(Actor& actor, std::optional<Vec2>& direction) const override {
    if (!direction) direction = unitVector(tau * actor.random.unit());
    if (actor.random.chance(changeProb_)) direction = unitVector(tau * actor.random.unit());
    return *direction;
  }

  void reveal(const std::optional<Vec2>& /*direction*/, Mind& mind) const override {
    mind.brain = "randomWalk";
    mind.state = "wandering";
  }

  double changeProb_;
};

class Markov final : public Strategy {
 public:
  Markov(std::vector<StrategyPtr> strategies, std::vector<std::vector<double>> matrix)
      : strategies_(std::move(strategies)), matrix_(std::move(matrix)) {}

  std::unique_ptr<State> newState() const override {
    auto chain = std::make_unique<Chain>();
    for (const StrategyPtr& strategy : strategies_) chain->states.push_back(strategy->newState());
    return chain;
  }

  Vec2 course(Actor& actor, State& state) const override {
    auto& chain = static_cast<Chain&>(state);
    chain.present = after(chain.present, actor.random.unit());
    return strategies_[chain.present]->course(actor, *chain.states[chain.present]);
  }

  void redraw(State& state) const override {
    const auto& chain = static_cast<Chain&>(state);
    strategies_[chain.present]->redraw(*chain.states[chain.present]);
  }

  void showMind(const State& state, Mind& mind) const override {
    const auto& chain = static_cast<const Chain&>(state);
    // Only the outermost finds the details empty.
    if (mind.details.all().empty()) mind.details.integer("choice", static_cast<std::int64_t>(chain.present) + 1);
    strategies_[chain.present]->showMind(*chain.states[chain.present], mind);
  }

  Demeanour atRest() const override { return strategies_.front()->atRest(); }

  std::span<const Vec2> posts() const override {
    for (const StrategyPtr& strategy : strategies_) {
      if (!strategy->posts().empty()) return strategy->posts();
    }
    return {};
  }

 private:
  struct Chain final : State {
    std::size_t present = 0;
    std::vector<std::unique_ptr<State>> states;

    void describe(Archive& archive) override {
      archive(present);
      archive.require(present < states.size());
      for (const auto& state : states) archive(*state);
    }
  };

  /// The low draws go to the other strategies, in order, and the rest to staying.
  std::size_t after(std::size_t present, double draw) const {
    const std::vector<double>& row = matrix_[present];
    std::size_t lastPossible = present;
    for (std::size_t next = 0; next < row.size(); ++next) {
      if (next == present || row[next] == 0) continue;
      if (draw < row[next]) return next;
      draw -= row[next];
      lastPossible = next;
    }
    // A row may fall short of 1 by its rounding.
    return row[present] > 0 ? present : lastPossible;
  }

  std::vector<StrategyPtr> strategies_;
  std::vector<std::vector<double>> matrix_;
};

}  // namespace

StrategyPtr idle() { return std::make_shared<Idle>(); }

Result<StrategyPtr> randomWalk(double changeProb) {
  if (const auto sound = checkProbability(changeProb); !sound) return std::unexpected(sound.error());
  return std::make_shared<RandomWalk>(changeProb);
}

Result<> checkRow(std::span<const double> row) {
  for (const double value : row) {
    if (auto sound = checkProbability(value); !sound) return sound;
  }
  const double sum = std::accumulate(row.begin(), row.end(), 0.0);
  if (std::abs(sum - 1) <= 1e-6 * static_cast<double>(row.size())) return {};
  return failure(badStrategy, "the row sums to {:g}; make its probabilities sum to 1", sum);
}

Result<StrategyPtr> markov(std::vector<StrategyPtr> strategies, std::vector<std::vector<double>> matrix) {
  const std::size_t size = strategies.size();
  if (size == 0 || std::ranges::count(strategies, nullptr) > 0) return failure(badStrategy, "a strategy is missing");
  if (matrix.size() != size || std::ranges::any_of(matrix, [&](const auto& row) { return row.size() != size; })) {
    return failure(badStrategy, "use {0} rows of {0} numbers, one for each strategy", size);
  }
  for (const std::vector<double>& row : matrix) {
    if (const auto sound = checkRow(row); !sound) return std::unexpected(sound.error());
  }
  return std::make_shared<Markov>(std::move(strategies), std::move(matrix));
}

Result<StrategyPtr> divided(StrategyPtr a, StrategyPtr b, double abProb, double baProb) {
  for (const double probability : {abProb, baProb}) {
    if (const auto sound = checkProbability(probability); !sound) return std::unexpected(sound.error());
  }
  return markov({std::move(a), std::move(b)}, {{1 - abProb, abProb}, {baProb, 1 - baProb}});
}

}  // namespace gamekeeper
