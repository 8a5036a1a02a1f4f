// Rules about the source itself, which the compiler cannot check.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>
#include <map>
#include <regex>
#include <sstream>

namespace gamekeeper::testing {
namespace {

using ::testing::IsEmpty;

/// Each line of code under a folder that matches, as "path: line", apart from those under `except`.
std::vector<std::string> linesMatching(const std::string& folder, const std::string& pattern,
                                       const std::string& except = "-") {
  const std::regex banned(pattern);
  std::vector<std::string> found;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
    const std::string path = entry.path();
    if (!path.ends_with("pp") || path.starts_with(except)) continue;
    std::ifstream file(path);
    for (std::string line; std::getline(file, line);) {
      line = line.substr(0, line.find("//"));
      if ((line.contains("#include") || line.contains("std::")) && std::regex_search(line, banned)) {
        found.push_back(std::string(path).append(": ").append(line));
      }
    }
  }
  return found;
}

}  // namespace

TEST(Layering, TheScanFindsWhatIsThere) { EXPECT_THAT(linesMatching("server", "<thread>"), ::testing::Not(IsEmpty())); }

TEST(Layering, EachLayerIncludesOnlyThoseBelowIt) {
  EXPECT_THAT(linesMatching("sim", R"("(protocol|server|tests)/)"), IsEmpty());
  EXPECT_THAT(linesMatching("sim", R"("sim/rules/)", "sim/rules"), IsEmpty());
  EXPECT_THAT(linesMatching("protocol", R"("(server|tests)/|<boost/(asio|beast))"), IsEmpty());
}

TEST(Layering, TheServerAndProtocolKnowNoRuleSetByName) {
  for (const std::string folder : {"server", "protocol"})
    EXPECT_THAT(linesMatching(folder, R"("sim/rules/\w+/)"), IsEmpty());
}

// The linker would quietly give both types the destructor of one.
TEST(Layering, NoTwoHeadersDefineATypeOfOneName) {
  const std::regex opening(R"(^namespace ([\w:]+) \{)");
  const std::regex definition(R"(^(?:struct|class|enum class) (\w+)(?: final)? (?::.*)?\{)");
  std::map<std::string, std::string> homes;
  for (const char* folder : {"sim", "protocol", "server"}) {
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
      if (entry.path().extension() != ".hpp") continue;
      std::stringstream file;
      file << std::ifstream(entry.path()).rdbuf();
      std::vector<std::string> scopes{""};
      std::smatch found;
      for (std::string line; std::getline(file, line);) {
        // A namespace that only declares a name has no comment at its end.
        if (line.starts_with("namespace") && std::regex_search(line, found, opening) &&
            file.view().contains("}  // namespace " + found.str(1) + "\n")) {
          scopes.push_back(scopes.back() + found.str(1) + "::");
        }
        if (line.starts_with("}  // namespace ")) scopes.pop_back();
        if (line.empty() || line.front() == ' ' || !std::regex_search(line, found, definition)) continue;
        EXPECT_EQ(homes.emplace(scopes.back() + found.str(1), entry.path()).first->second, entry.path())
            << found.str(1);
      }
    }
  }
  EXPECT_TRUE(homes.contains("gamekeeper::Match"));
}

TEST(Layering, TheSimulationHasNoClocksThreadsOrSocketsAndFilesOnlyInContent) {
  EXPECT_THAT(linesMatching("sim", "<(chrono|ctime|thread|future|sys/|boost/asio)"), IsEmpty());
  EXPECT_THAT(linesMatching("sim", "<(fstream|cstdio|iostream)>", "sim/content"), IsEmpty());
}

TEST(Layering, TheSimulationUsesNothingWhoseResultDiffersBetweenLibraries) {
  EXPECT_THAT(
      linesMatching(
          "sim",
          R"(<(random|unordered_\w+)>|std::(a?(sin|cos|tan)h?|atan2|hypot|pow|exp|log|cbrt|lerp|rand|shuffle)\()"),
      IsEmpty());
}

}  // namespace gamekeeper::testing
