// Splits a message that is too large into parts.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "protocol/limits.hpp"

namespace gamekeeper {

/// `message` is a JSON object with no spaces between tokens. Every part repeats its `type` and `tick`, and all but the
/// last have `"more":true`. A client merges their objects and joins their lists named `events`, `motion`, `rows` and
/// `points`. Throws `std::length_error` for any other value that does not fit in a part.
std::vector<std::string> splitIntoParts(std::string_view message, std::size_t largestBytes = largestMessageBytes);

}  // namespace gamekeeper
