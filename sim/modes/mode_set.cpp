#include "sim/modes/mode_set.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "sim/core/names.hpp"

namespace gamekeeper {

Result<ModeSet> ModeSet::make(std::vector<ModeDefinition> definitions) {
  for (auto mode = definitions.begin(); mode != definitions.end(); ++mode) {
    if (mode->id.empty()) return failure("bad_mode", "mode {} has no id; give it one", mode - definitions.begin());
    if (std::ranges::find(definitions.begin(), mode, mode->id, &ModeDefinition::id) != mode) {
      return failure("bad_mode", "two modes have the id {}; give each its own", quote(mode->id));
    }
    if (mode->duration && (!std::isfinite(*mode->duration) || *mode->duration <= 0)) {
      return failure("bad_mode", "the duration of {} is {}; use seconds above 0", quote(mode->id), *mode->duration);
    }
    if (!std::isfinite(mode->cooldown) || mode->cooldown < 0) {
      return failure("bad_mode", "the cooldown of {} is {}; use seconds from 0", quote(mode->id), mode->cooldown);
    }
  }
  ModeSet set;
  set.definitions_ = std::move(definitions);
  return set;
}

Result<std::size_t> ModeSet::find(std::string_view id) const {
  const auto found = std::ranges::find(definitions_, id, &ModeDefinition::id);
  if (found != definitions_.end()) return static_cast<std::size_t>(found - definitions_.begin());
  return failure("unknown_mode", "{} is not a mode; {}", quote(id), suggestName(ids(), id));
}

std::vector<std::string_view> ModeSet::ids() const {
  std::vector<std::string_view> ids;
  ids.reserve(size());
  for (const ModeDefinition& definition : definitions_) ids.emplace_back(definition.id);
  return ids;
}

}  // namespace gamekeeper
