// Seeded property tests: the same cases on every run, unless RC_PARAMS says otherwise.
#pragma once

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <cstdlib>
#include <sstream>

namespace gamekeeper::testing {

/// Checks `property` on generated arguments, and fails the test with the smallest counterexample found.
template <class Property>
void checkProperty(int cases, Property property) {
  rc::detail::TestParams params = rc::detail::configuration().testParams;
  if (std::getenv("RC_PARAMS") == nullptr) {  // NOLINT(concurrency-mt-unsafe): nothing sets it
    params.seed = 1;
    params.maxSuccess = cases;
  }
  const auto result = rc::detail::checkTestable(std::move(property), rc::detail::TestMetadata{}, params);
  if (result.template is<rc::detail::SuccessResult>()) return;
  std::ostringstream message;
  rc::detail::printResultMessage(result, message);
  FAIL() << message.str();
}

}  // namespace gamekeeper::testing
