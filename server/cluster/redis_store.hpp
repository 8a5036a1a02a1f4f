// The store of a cluster.
#pragma once

#include <memory>
#include <string>

#include "server/cluster/redis.hpp"
#include "server/store/store.hpp"

namespace gamekeeper {

/// Each checkpoint renews its room's lease, and `adopt` gives this node's share of the rooms whose lease has run out.
std::unique_ptr<Store> makeRedisStore(RedisAddress address, std::string node);

}  // namespace gamekeeper
