#include "sim/content/file_sort.hpp"

#include <algorithm>
#include <filesystem>

#include "sim/content/document.hpp"
#include "sim/content/files.hpp"

namespace gamekeeper {
namespace {

FileSort sortOfJson(const Field& root) {
  if (root["rules"] || root["map"]) return FileSort::game;
  if (root["layers"] || root["tilewidth"]) return FileSort::map;
  const bool hasGeometry = root["features"] || root["geometry"] || root["geometries"] || root["coordinates"];
  return hasGeometry ? FileSort::track : FileSort::game;
}

}  // namespace

bool hasExtension(const std::string& path, Names extensions) {
  return findName(extensions, std::filesystem::path(path).extension().string()).has_value();
}

FileSort sortOf(std::string_view text, const std::string& path) {
  const char first = firstLetterOf(text);
  if (first == '<' || hasExtension(path, words(".map", ".tmx", ".tmj", ".tsj", ".tj"))) return FileSort::map;
  if (hasExtension(path, words(".csv", ".tsv", ".geojson"))) return FileSort::track;
  // This spares a large map being parsed twice.
  if (text.contains(R"("tilewidth")") && !text.contains(R"("rules")")) return FileSort::map;
  if (first == '{' || first == '/' || hasExtension(path, words(".json", ".jsonc"))) {
    auto document = Document::parse(text, path, "bad_file");
    return document ? document->read(sortOfJson).value_or(FileSort::game) : FileSort::game;
  }
  // A text map has at most a few digits, in its header, and a table of points is mostly digits.
  const auto digits = std::ranges::count_if(text, [](char letter) { return letter >= '0' && letter <= '9'; });
  return digits > std::ssize(text) / 4 ? FileSort::track : FileSort::map;
}

}  // namespace gamekeeper
