// What waits to be committed: each room's newest checkpoint, with all its unsaved results.
#pragma once

#include <cstddef>
#include <string>
#include <unordered_map>
#include <vector>

#include "server/store/checkpoint.hpp"

namespace gamekeeper {

/// However long the store is out of order, it holds one checkpoint a room.
class InTray {
 public:
  void add(Checkpoint checkpoint);
  /// In the order that the rooms first came.
  std::vector<Checkpoint> take();
  /// For what was taken and could not be committed. What came since is newer.
  void putBack(std::vector<Checkpoint> older);

  bool empty() const { return waiting_.empty(); }
  std::size_t rooms() const { return waiting_.size(); }
  std::size_t results() const { return results_; }

 private:
  std::vector<Checkpoint> waiting_;
  std::unordered_map<std::string, std::size_t> places_;
  std::size_t results_ = 0;
};

}  // namespace gamekeeper
