#include "sim/core/facts.hpp"

namespace gamekeeper {

void Facts::assign(const Facts& other) {
  makeRoom(other.count_, other.textBytes_);
  count_ = other.count_;
  textBytes_ = other.textBytes_;
  std::copy_n(other.facts_.begin(), count_, facts_.begin());
  std::copy_n(other.texts_.begin(), textBytes_, texts_.begin());
}

void Facts::makeRoom(std::size_t facts, std::size_t textBytes) {
  if (facts > facts_.size()) facts_.resize(facts + facts / 4 + 6);
  if (textBytes > texts_.size()) texts_.resize(textBytes + textBytes / 4 + 20);
}

}  // namespace gamekeeper
