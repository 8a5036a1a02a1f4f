// `gamekeeper check`: says how a game, a map or a track was understood.
#pragma once

#include <string>

#include "sim/core/result.hpp"

namespace gamekeeper {

struct Additions;

struct CheckOptions {
  std::string file;
  bool json = false;
  /// Where to draw it, if anywhere.
  std::string svg;
};

Result<> check(const CheckOptions& options, const Additions& additions);

}  // namespace gamekeeper
