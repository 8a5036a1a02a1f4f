// The definitions of some modes, which never change and which any number of runners share.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sim/core/result.hpp"

namespace gamekeeper {

struct ModeDefinition {
  std::string id;
  /// Seconds. With none, it runs until it is completed, failed or cancelled.
  std::optional<double> duration;
  /// Seconds from completing or failing until it may start again.
  double cooldown = 0;
  /// At most one mode of a group is active. Empty for no group.
  std::string group;
  int priority = 0;
};

class ModeSet {
 public:
  ModeSet() = default;
  /// Refuses an empty or repeated id, and a time that is not one, with the code `bad_mode`.
  static Result<ModeSet> make(std::vector<ModeDefinition> definitions);

  std::size_t size() const { return definitions_.size(); }
  const ModeDefinition& operator[](std::size_t mode) const { return definitions_[mode]; }
  std::vector<std::string_view> ids() const;
  /// The index of a mode, or `unknown_mode`.
  Result<std::size_t> find(std::string_view id) const;

 private:
  std::vector<ModeDefinition> definitions_;
};

}  // namespace gamekeeper
