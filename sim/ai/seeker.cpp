#include "sim/ai/seeker.hpp"

#include <algorithm>
#include <array>

namespace gamekeeper {
namespace {

struct Level {
  /// In decisions.
  int ttl = 0;
  int ringRadius = 0;
  bool followsHeading = false;
  /// The sweep takes every row that is a multiple of this. With 0 there is none.
  int sweepStride = 0;
};

/// By Difficulty.
constexpr std::array<Level, 3> levels{{{4, 0, false, 0}, {8, 2, false, 2}, {12, SeekerMemory::widestRing, true, 1}}};

constexpr Cell nowhere{-1, -1};

Direction mainAxisOf(Cell move) {
  if (std::abs(move.column) >= std::abs(move.row)) return move.column > 0 ? Direction::right : Direction::left;
  return move.row > 0 ? Direction::down : Direction::up;
}

bool holds(const auto& list, const auto& item) { return std::ranges::find(list, item) != list.end(); }

/// One call's decision. Each stage gives a legal step or none.
class Decision {
 public:
  using Step = std::optional<Direction>;

  Decision(const Board& board, const SeekerSituation& situation, SeekerMemory& memory)
      : board_(board),
        given_(situation),
        memory_(memory),
        level_(levels[std::to_underlying(situation.difficulty)]),
        here_(situation.cell),
        legal_(situation.legal.value_or(board.exits(here_))) {}

  SeekerStep pursue() {
    noteMeetings();
    noteLures();
    if (memory_.investigating) memory_.markSearched(here_);

    const Step chase = towardQuarry();
    if (pausing()) return {std::nullopt, SeekerStage::quarry};
    if (chase) return {chase, SeekerStage::quarry};
    if (const Step step = towardLure()) return {step, SeekerStage::lure};
    if (const Step step = aroundLastSeen()) return {step, SeekerStage::lastSeen};
    return {};
  }

  SeekerStep seek() {
    visited().insert(here_);

    if (const SeekerStep step = pursue(); step.stage != SeekerStage::none) return step;
    if (const Step step = alongSweep()) return {step, SeekerStage::sweep};
    if (const Step step = pickFrom(unvisitedSteps())) return {step, SeekerStage::unvisited};
    if (const Step step = pickFrom(legal_)) return {step, SeekerStage::any};
    return {};
  }

  std::optional<Cell> nextToSweep() {
    const CellSet& done = visited();
    const auto next = firstInSnake(memory_.sweptTo.value_or(nowhere), [&](Cell cell) { return !done.contains(cell); });
    if (next) memory_.sweptTo = next;
    return next;
  }

 private:
  // Stage 1.

  Step towardQuarry() {
    const Quarry* closest = nullptr;
    for (const Quarry& quarry : given_.visible) {
      if (closest && chebyshev(here_, quarry.cell) >= chebyshev(here_, closest->cell)) continue;
      if ((quarry.cell == here_ || board_.reaches(here_, quarry.cell)) && !steppedOff(quarry)) closest = &quarry;
    }
    if (closest == nullptr) return std::nullopt;
    record(*closest);
    return stepToward(closest->cell);
  }

  void record(Quarry quarry) {
    if (memory_.lastSeenId != quarry.id || !memory_.lastSeen) {
      memory_.heading.reset();
    } else if (quarry.cell != *memory_.lastSeen) {
      memory_.heading = mainAxisOf(quarry.cell - *memory_.lastSeen);
    }
    memory_.lastSeen = quarry.cell;
    memory_.lastSeenId = quarry.id;
    memory_.investigating = false;
    memory_.ttl = level_.ttl + (quarry.cell == here_ ? 0 : memory_.route.length(board_, here_, quarry.cell));
  }

  /// Begins and ends overlaps, and says whether the present one's pause is running.
  bool pausing() {
    if (memory_.overlapSince && !holds(given_.visible, Quarry{memory_.overlapWith, here_})) {
      memory_.overlapSince.reset();
    }
    if (given_.pauseOnOverlapMs <= 0) return false;
    if (!memory_.overlapSince) {
      const auto underfoot = std::ranges::find(given_.visible, here_, &Quarry::cell);
      if (underfoot == given_.visible.end()) return false;
      memory_.overlapSince = given_.nowMs;
      memory_.overlapWith = underfoot->id;
    }
    return given_.nowMs - *memory_.overlapSince < given_.pauseOnOverlapMs;
  }

  void noteMeetings() {
    std::erase_if(memory_.met, [&](const SeekerMemory::Met& met) {
      const auto now = std::ranges::find(given_.visible, met.quarry.id, &Quarry::id);
      return now == given_.visible.end() ? !isActive(met.quarry.id) : now->cell != met.quarry.cell;
    });
    for (auto& [quarry, isBehind] : memory_.met) {
      isBehind = isBehind || quarry.cell != here_;
      if (isBehind && memory_.lastSeenId == quarry.id && memory_.lastSeen == quarry.cell) memory_.forgetSighting();
    }
    for (const Quarry& quarry : given_.visible) {
      if (quarry.cell == here_ && meetingWith(quarry) == nullptr) memory_.met.push_back({quarry});
    }
  }

  const SeekerMemory::Met* meetingWith(Quarry quarry) const {
    const auto found = std::ranges::find(memory_.met, quarry, &SeekerMemory::Met::quarry);
    return found == memory_.met.end() ? nullptr : &*found;
  }

  bool steppedOff(Quarry quarry) const {
    const SeekerMemory::Met* met = meetingWith(quarry);
    return met != nullptr && met->steppedOff;
  }

  // Stage 2.

  Step towardLure() {
    // Measuring the likeliest first rules most of the others out with no search.
    const Cell* nearest = nullptr;
    for (const Cell& lure : given_.lures) {
      if (nearest && manhattan(here_, lure) >= manhattan(here_, *nearest)) continue;
      if (tempts(lure)) nearest = &lure;
    }
    if (nearest == nullptr) return std::nullopt;
    int least = memory_.route.length(board_, here_, *nearest);
    for (const Cell& lure : given_.lures) {
      const int most = &lure < nearest ? least : least - 1;
      if (&lure == nearest || manhattan(here_, lure) > most || !tempts(lure)) continue;
      const int steps = stepsBetween(board_, here_, lure, most);
      if (steps == unreached) continue;
      nearest = &lure;
      least = steps;
    }
    return stepToward(*nearest);
  }

  bool tempts(Cell lure) const { return board_.reaches(here_, lure) && !holds(memory_.reachedLures, lure); }

  void noteLures() {
    std::erase_if(memory_.reachedLures, [&](Cell lure) { return !holds(given_.lures, lure); });
    if (holds(given_.lures, here_) && !holds(memory_.reachedLures, here_)) memory_.reachedLures.push_back(here_);
  }

  // Stage 3.

  Step aroundLastSeen() {
    if (memory_.lastSeen && (memory_.ttl <= 0 || !isActive(memory_.lastSeenId))) memory_.forgetSighting();
    if (!memory_.lastSeen) return std::nullopt;
    --memory_.ttl;
    if (!memory_.investigating) {
      if (here_ != *memory_.lastSeen) return stepToward(*memory_.lastSeen);
      memory_.investigating = true;
      memory_.searched = 0;
      memory_.markSearched(here_);
      if (level_.followsHeading && memory_.heading) {
        const Direction heading = *std::exchange(memory_.heading, std::nullopt);
        return legal_.has(heading) ? Step(heading) : std::nullopt;
      }
    }
    if (const std::optional<Cell> next = nextInRing()) return stepToward(*next);
    memory_.forgetSighting();
    return std::nullopt;
  }

  std::optional<Cell> nextInRing() {
    const int radius = level_.ringRadius;
    std::optional<Cell> nearest;
    int least = unreached;
    // Nearest first as the crow flies, so that the first few searches settle it.
    const int farthest = manhattan(here_, *memory_.lastSeen) + 2 * radius;
    for (int apart = std::max(1, farthest - 4 * radius); apart <= std::min(farthest, least); ++apart) {
      for (int row = memory_.lastSeen->row - radius; row <= memory_.lastSeen->row + radius; ++row) {
        const int across = apart - std::abs(row - here_.row);
        for (const Cell cell : {Cell{here_.column - across, row}, Cell{here_.column + across, row}}) {
          if (across < 0 || chebyshev(cell, *memory_.lastSeen) > radius || memory_.isSearched(cell)) continue;
          const bool earlier = !nearest || std::pair(row, cell.column) < std::pair(nearest->row, nearest->column);
          const int steps = stepsBetween(board_, here_, cell, earlier ? least : least - 1);
          if (steps == unreached) continue;
          nearest = cell;
          least = steps;
        }
      }
    }
    return nearest;
  }

  // Stage 4.

  Step alongSweep() {
    std::optional<Cell> next = nextToSweep();
    if (!next) {
      // Where there is nothing to sweep, the visited cells are kept for stage 5.
      next = firstInSnake(nowhere, [](Cell /*cell*/) { return true; });
      if (!next) return std::nullopt;
      visited().erase(beat());
      visited().insert(here_);
      memory_.sweptTo = next;
    }
    return stepToward(*next);
  }

  /// The first wanted cell that the seeker can walk to, from `start` on if that is in its beat. Row 0 runs rightward.
  std::optional<Cell> firstInSnake(Cell start, auto wanted) const {
    const int stride = level_.sweepStride;
    if (stride == 0) return std::nullopt;
    const CellBox box = beat();
    const bool resumes = box.contains(start);
    const int top = resumes ? start.row : box.first.row;
    for (int row = (top + stride - 1) / stride * stride; row <= box.last.row; row += stride) {
      const bool rightward = row / stride % 2 == 0;
      Cell cell{rightward ? box.first.column : box.last.column, row};
      if (resumes && start.row == row) cell = start;
      for (; box.contains(cell); cell.column += rightward ? 1 : -1) {
        if (wanted(cell) && cell != here_ && board_.reaches(here_, cell)) return cell;
      }
    }
    return std::nullopt;
  }

  CellBox beat() const { return given_.beat ? overlapOf(*given_.beat, board_.bounds()) : board_.bounds(); }

  // Stages 5 and 6.

  Directions unvisitedSteps() {
    Directions steps;
    for (const Direction direction : allDirections) {
      if (!legal_.has(direction) || !board_.exits(here_).has(direction)) continue;
      if (!visited().contains(neighbour(here_, direction))) steps.add(direction);
    }
    return steps;
  }

  Step pickFrom(Directions steps) {
    if (steps.empty()) return std::nullopt;
    const auto count = static_cast<std::size_t>(steps.count());
    return steps[given_.random ? given_.random->below(count) : Random(memory_.ownDraws++).below(count)];
  }

  Step stepToward(Cell cell) { return memory_.route.step(board_, here_, cell, legal_); }
  bool isActive(std::optional<EntityId> id) const { return !given_.isActive || given_.isActive(id); }

  CellSet& visited() {
    CellSet& cells = given_.teamVisited ? *given_.teamVisited : memory_.visited;
    cells.fit(board_.width(), board_.height());
    return cells;
  }

  const Board& board_;
  const SeekerSituation& given_;
  SeekerMemory& memory_;
  const Level& level_;
  Cell here_;
  Directions legal_;
};

}  // namespace

SeekerStep seek(const Board& board, const SeekerSituation& situation, SeekerMemory& memory) {
  return Decision(board, situation, memory).seek();
}

SeekerStep pursue(const Board& board, const SeekerSituation& situation, SeekerMemory& memory) {
  return Decision(board, situation, memory).pursue();
}

std::optional<Cell> nextToSweep(const Board& board, const SeekerSituation& situation, SeekerMemory& memory) {
  return Decision(board, situation, memory).nextToSweep();
}

}  // namespace gamekeeper
