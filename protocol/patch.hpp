// The JSON Merge Patch (RFC 7386) between two sets of facts.
#pragma once

#include <string>

#include "sim/core/facts_json.hpp"

namespace gamekeeper {

/// Appends `"key":value,` for each member of the patch that turns `before` into `after`.
void appendPatchMembers(std::string& out, const Facts& before, const Facts& after);

/// Appends that patch, and makes `known` a copy of `fresh`.
inline void catchUp(std::string& out, Facts& known, const Facts& fresh) {
  if (known.identical(fresh)) return;
  appendPatchMembers(out, known, fresh);
  known.assign(fresh);
}

/// Appends `"key":{members},` with the members that `fill` appends, or nothing if it appends none.
template <class Fill>
void appendUnlessEmpty(std::string& out, Key key, Fill fill) {
  const std::size_t start = out.size();
  appendKey(out, key);
  out += '{';
  const std::size_t opened = out.size();
  fill();
  if (out.size() == opened) {
    out.resize(start);
  } else {
    out.back() = '}';
    out += ',';
  }
}

}  // namespace gamekeeper
