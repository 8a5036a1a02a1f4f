#include "server/cli/init.hpp"

#include <filesystem>
#include <map>
#include <vector>

#include "server/cli/output_file.hpp"
#include "server/embedded.hpp"

namespace gamekeeper {

std::vector<std::string> starterNames() {
  std::vector<std::string> names;
  for (const auto& [path, bytes] : embeddedFiles()) {
    if (path.starts_with("starters/") && path.ends_with("/game.json"))
      names.push_back(std::filesystem::path(path).parent_path().filename());
  }
  return names;
}

Result<> init(const InitOptions& options) {
  const std::filesystem::path folder = options.folder;
  const auto embedded = embeddedFiles();
  std::map<std::filesystem::path, std::string> files{
      {folder / "rules.lua", embedded.at("starters/rules.lua")},
      {folder / ".editor/game.schema.json", embedded.at("../docs/game.schema.json")},
      {folder / ".editor/gamekeeper.lua", embedded.at("../sim/script/gamekeeper.lua")},
      {folder / ".luarc.json", R"({ "runtime.version": "Lua 5.4", "workspace.library": [".editor"] })"
                               "\n"}};
  const std::string prefix = "starters/" + options.rules + "/";
  for (const auto& [path, bytes] : embedded) {
    if (path.starts_with(prefix)) files[folder / path.substr(prefix.size())] = bytes;
  }

  std::error_code error;
  for (const auto& [path, bytes] : files) {
    if (std::filesystem::exists(std::filesystem::symlink_status(path, error))) {
      return failure("bad_file", "{}: is there already, so nothing was written; choose another folder", path.string());
    }
  }
  if (std::filesystem::create_directories(folder / ".editor", error); error) {
    return failure("bad_file", "{}: cannot be made: {}", options.folder, error.message());
  }
  for (const auto& [path, bytes] : files) {
    if (auto written = writeFile(path, bytes); !written) return written;
  }
  fmt::print("Wrote a {0} game in {1}. Next:\n  gamekeeper simulate {1}\n  gamekeeper serve --dev {1}\n", options.rules,
             options.folder);
  return {};
}

}  // namespace gamekeeper
