// Reads a track of either format.
#pragma once

#include "sim/content/file_sort.hpp"
#include "sim/content/files.hpp"
#include "sim/content/geojson.hpp"
#include "sim/content/track_csv.hpp"

namespace gamekeeper {

/// Whether a track file is GeoJSON, and so not CSV.
inline bool isGeoJson(std::string_view text, const std::string& path) {
  return firstLetterOf(text) == '{' || hasExtension(path, words(".geojson", ".json"));
}

/// `origin` and `feature` are for GeoJSON.
inline Result<Survey> readTrackFile(std::string_view text, const std::string& path, std::optional<GlobePlace>& origin,
                                    std::string_view feature = {}) {
  return isGeoJson(text, path) ? readGeoJson(text, path, origin, feature) : readTrackCsv(text, path);
}

}  // namespace gamekeeper
