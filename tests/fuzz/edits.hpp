// Edits that keep an input's structure, and so reach the code behind its parser.
#pragma once

#include <string>
#include <vector>

#include "sim/core/random.hpp"

namespace gamekeeper::fuzzing {

/// Swaps a number for an extreme one, or a quoted word for another, or adds a member to an object.
void editText(std::string& text, const std::vector<std::string>& vocabulary, Random& random);
/// Swaps one of an Archive's numbers for an extreme one.
void editArchive(std::string& bytes, Random& random);

}  // namespace gamekeeper::fuzzing
