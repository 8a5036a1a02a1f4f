// Reads a track from CSV, as the public databases and spreadsheets save it.
#pragma once

#include <string_view>

#include "sim/content/survey.hpp"
#include "sim/core/result.hpp"

namespace gamekeeper {

/// Columns are found by their headers. With no header they are x and y, then the width, or the half widths to the
/// right and left, then z. `path` starts each message.
Result<Survey> readTrackCsv(std::string_view text, std::string_view path);

}  // namespace gamekeeper
