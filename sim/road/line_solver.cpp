// Gauss-Newton steps on the path's cost, inside a primal-dual interior-point method for the corridor's sides.
#include "sim/road/line_solver.hpp"

#include <Eigen/SparseCholesky>

#include <algorithm>
#include <array>
#include <cstddef>

namespace gamekeeper {
namespace {

constexpr int mostIterations = 60;
/// How strongly the sides repel the path, at the start and at the end.
constexpr double firstRepulsion = 1e-4;
constexpr double lastRepulsion = 1e-10;
/// No step goes more than this share of the way to a side.
constexpr double boldness = 0.95;

class PathSolver {
 public:
  PathSolver(std::span<const Rung> rungs, bool closed)
      : rungs_(rungs),
        closed_(closed),
        size_(static_cast<int>(rungs.size())),
        hessian_(size_, size_),
        gradient_(size_) {
    for (const Rung& rung : rungs) {
      const double room = rung.most - rung.least;
      const double offset = std::clamp(0.0, rung.least + room / 4, rung.most - room / 4);
      nodes_.push_back({offset, repulsion_ / (offset - rung.least), repulsion_ / (rung.most - offset)});
    }
    hessian_.reserve(Eigen::VectorXi::Constant(size_, 5));
    linearise();
    hessian_.makeCompressed();
    factors_.analyzePattern(hessian_);
  }

  std::vector<double> solve() {
    for (int iteration = 0; iteration < mostIterations && repulsion_ > lastRepulsion; ++iteration) {
      hessian_.coeffs().setZero();
      linearise();
      factors_.factorize(hessian_);
      if (factors_.info() != Eigen::Success) break;
      const Eigen::VectorXd direction = factors_.solve(-gradient_);
      if (!direction.allFinite()) break;
      repulsion_ *= 1 - 0.6 * advance(direction);
    }
    std::vector<double> offsets(nodes_.size());
    std::ranges::transform(nodes_, offsets.begin(), &Node::offset);
    return offsets;
  }

 private:
  struct Node {
    double offset = 0;
    /// The Lagrange multipliers of the two sides.
    double leastForce = 0;
    double mostForce = 0;
  };

  const Rung& rung(int index) const { return rungs_[static_cast<std::size_t>(index)]; }
  Node& node(int index) { return nodes_[static_cast<std::size_t>(index)]; }
  Vec2 place(int index) { return rung(index).origin + rung(index).across * node(index).offset; }

  /// Adds `weight` times the outer product of `slopes` to the Hessian's upper half.
  template <std::size_t Count>
  void addOuterProduct(const std::array<int, Count>& at, const std::array<double, Count>& slopes, double weight) {
    for (std::size_t a = 0; a < Count; ++a) {
      for (std::size_t b = a; b < Count; ++b) {
        hessian_.coeffRef(std::min(at[a], at[b]), std::max(at[a], at[b])) += weight * slopes[a] * slopes[b];
      }
    }
  }

  /// The cost of a bend is the square of its angle, over the length that it is spread along.
  void addBend(const std::array<int, 3>& at) {
    const Vec2 in = place(at[1]) - place(at[0]);
    const Vec2 out = place(at[2]) - place(at[1]);
    const double angle = angleOf({dot(in, out), cross(in, out)});
    const double spread = (length(in) + length(out)) / 2;
    // How the angle, less half of it for each share by which the spread grows, follows the far end of each side.
    const Vec2 byIn = -leftOf(in) / lengthSquared(in) - normalised(in) * (angle / (4 * spread));
    const Vec2 byOut = leftOf(out) / lengthSquared(out) - normalised(out) * (angle / (4 * spread));
    const std::array slopes{-dot(byIn, rung(at[0]).across), dot(byIn - byOut, rung(at[1]).across),
                            dot(byOut, rung(at[2]).across)};
    const double weight = 2 * rung(at[1]).bendCost / spread;
    for (std::size_t each = 0; each < at.size(); ++each) gradient_[at[each]] += weight * angle * slopes[each];
    addOuterProduct(at, slopes, weight);
  }

  void addLength(int from, int to) {
    const Vec2 side = place(to) - place(from);
    const Vec2 along = normalised(side);
    const double cost = rung(from).lengthCost;
    gradient_[from] -= cost * dot(along, rung(from).across);
    gradient_[to] += cost * dot(along, rung(to).across);
    addOuterProduct<2>({from, to}, {-cross(along, rung(from).across), cross(along, rung(to).across)},
                       cost / length(side));
  }

  void addSides(int index) {
    const double toLeast = node(index).offset - rung(index).least;
    const double toMost = rung(index).most - node(index).offset;
    gradient_[index] += repulsion_ / toMost - repulsion_ / toLeast;
    hessian_.coeffRef(index, index) += node(index).leastForce / toLeast + node(index).mostForce / toMost;
  }

  void linearise() {
    gradient_.setZero();
    for (int index = 0; index < size_; ++index) {
      const int next = (index + 1) % size_;
      if (closed_ || index + 2 < size_) addBend({index, next, (index + 2) % size_});
      if (closed_ || index + 1 < size_) addLength(index, next);
      addSides(index);
    }
  }

  /// Moves as far along `direction` as the sides allow, and gives the share of it that was.
  double advance(const Eigen::VectorXd& direction) {
    double share = 1;
    for (int index = 0; index < size_; ++index) {
      const double room = (direction[index] > 0 ? rung(index).most : rung(index).least) - node(index).offset;
      if (direction[index] != 0) share = std::min(share, boldness * room / direction[index]);
    }
    const auto nextForce = [&](double force, double room, double widening) {
      return std::max((repulsion_ - force * widening) / room, (1 - boldness) * force);
    };
    for (int index = 0; index < size_; ++index) {
      Node& each = node(index);
      each.leastForce = nextForce(each.leastForce, each.offset - rung(index).least, direction[index]);
      each.mostForce = nextForce(each.mostForce, rung(index).most - each.offset, -direction[index]);
      each.offset += share * direction[index];
    }
    return share;
  }

  using Matrix = Eigen::SparseMatrix<double>;

  std::span<const Rung> rungs_;
  bool closed_;
  int size_;
  double repulsion_ = firstRepulsion;
  std::vector<Node> nodes_;
  Matrix hessian_;
  Eigen::VectorXd gradient_;
  /// The matrix is a band, apart from a loop's corners, so the natural order fills in next to nothing.
  Eigen::SimplicialLDLT<Matrix, Eigen::Upper, Eigen::NaturalOrdering<int>> factors_;
};

}  // namespace

std::vector<double> cheapestPath(std::span<const Rung> rungs, bool closed) { return PathSolver(rungs, closed).solve(); }

}  // namespace gamekeeper
