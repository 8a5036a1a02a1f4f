// Counts allocations by replacing operator new. Include it in one file of a program that has no other tests.
#pragma once

#include <cstdlib>
#include <new>

namespace gamekeeper::testing {

inline thread_local std::size_t allocationsSoFar = 0;

std::size_t allocationsIn(auto job) {
  const std::size_t before = allocationsSoFar;
  job();
  return allocationsSoFar - before;
}

}  // namespace gamekeeper::testing

// NOLINTBEGIN(misc-definitions-in-headers): a replacement may not be inline. The other unaligned forms call these.
void* operator new(std::size_t bytes) {
  ++gamekeeper::testing::allocationsSoFar;
  if (void* memory = std::malloc(bytes)) return memory;
  throw std::bad_alloc();
}
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*bytes*/) noexcept { std::free(memory); }
// NOLINTEND(misc-definitions-in-headers)
