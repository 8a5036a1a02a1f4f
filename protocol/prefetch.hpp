// Asks the processor for memory before it is needed. Hundreds of rooms take turns, so each finds its state gone from
// the cache, and waiting for it piece by piece would take longer than the tick's own work.
#pragma once

#include <algorithm>
#include <cstddef>
#include <span>

#include "sim/core/facts.hpp"

namespace gamekeeper {

/// Of a long list it takes only the start, after which the processor sees the pattern by itself.
inline void prefetch(const auto& list) {
  constexpr std::size_t lineBytes = 64;
  constexpr std::size_t mostBytes = 4096;
  const auto bytes = std::as_bytes(std::span(list));
  if (bytes.empty()) return;
  const std::size_t size = std::min(bytes.size(), mostBytes);
  for (std::size_t at = 0; at < size; at += lineBytes) __builtin_prefetch(&bytes[at]);
  __builtin_prefetch(&bytes[size - 1]);
  // GCC 12 takes a function that only prefetches for one that does nothing, and drops the call.
  asm volatile("");
}

inline void prefetch(const Facts& facts) {
  prefetch(facts.all());
  prefetch(facts.texts());
}

}  // namespace gamekeeper
