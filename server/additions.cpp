#include "server/additions.hpp"

namespace gamekeeper {
namespace {

template <class Entry>
std::vector<Entry> joined(std::vector<Entry> first, const std::vector<Entry>& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

}  // namespace

Result<std::shared_ptr<const Game>> Additions::load(const std::string& path, const Files& files) const {
  return loadGame(path, files, joined(ruleSets, builtInRuleSets()), joined(strategies, builtInStrategies()));
}

}  // namespace gamekeeper
