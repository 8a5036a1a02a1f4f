// The store of a single server: one SQLite file.
#pragma once

#include <memory>
#include <string>

#include "server/store/store.hpp"

namespace gamekeeper {

/// The file is opened at the first call. Only one server may use it, so the first `adopt` that works gives every room
/// of earlier servers, and later ones give none.
std::unique_ptr<Store> makeSqliteStore(std::string path, std::string node);

}  // namespace gamekeeper
