// Reads and checks Prometheus's text format.
#pragma once

#include <map>
#include <sstream>
#include <string>

#include "tests/harness/process.hpp"

namespace gamekeeper::testing {

/// By name, with any labels.
using Samples = std::map<std::string, double>;

inline Samples samplesIn(const std::string& text) {
  Samples samples;
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);) {
    if (!line.starts_with('#')) samples[line.substr(0, line.rfind(' '))] = std::stod(line.substr(line.rfind(' ')));
  }
  return samples;
}

inline Outcome checkWithPromtool(const std::string& text) {
  const Folder folder(FileTexts{{"metrics", text}});
  return Process({"sh", "-c", R"(promtool check metrics < "$0")", folder / "metrics"}).wait();
}

}  // namespace gamekeeper::testing
