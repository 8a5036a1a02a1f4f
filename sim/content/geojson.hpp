// Reads a track from GeoJSON lines in longitude and latitude.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "sim/content/survey.hpp"
#include "sim/core/result.hpp"

namespace gamekeeper {

class Field;

/// Degrees on the WGS 84 ellipsoid.
struct GlobePlace {
  double longitude = 0;
  double latitude = 0;
};

/// Reads `[longitude, latitude]`. Any further numbers are left alone.
GlobePlace readGlobePlace(const Field& field);

/// Lines that meet end to end are joined, and the longest result is the track. With `feature`, only the features that
/// have that id or name are read. The points are metres east and north of `origin`, which is set to the track's first
/// point if it is empty. `path` starts each message.
Result<Survey> readGeoJson(std::string_view text, const std::string& path, std::optional<GlobePlace>& origin,
                           std::string_view feature = {});

}  // namespace gamekeeper
