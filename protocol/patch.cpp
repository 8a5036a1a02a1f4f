#include "protocol/patch.hpp"

#include <span>

namespace gamekeeper {
namespace {

using Fact = Facts::Fact;

/// Finds an object's members by key. It starts after the last one found, since the order rarely changes.
class Members {
 public:
  explicit Members(std::span<const Fact> facts) : facts_(facts) {}

  const Fact* find(Key key) {
    for (std::size_t searched = 0; searched < facts_.size();) {
      if (next_ == facts_.size()) next_ = 0;
      const Fact& fact = facts_[next_];
      next_ += fact.span();
      if (fact.key == key) return &fact;
      searched += fact.span();
    }
    return nullptr;
  }

 private:
  std::span<const Fact> facts_;
  std::size_t next_ = 0;
};

std::span<const Fact> inside(const Fact& fact) { return std::span(&fact, fact.span()).subspan(1); }

class Patcher {
 public:
  Patcher(std::string& out, const Facts& before, const Facts& after) : out_(out), before_(before), after_(after) {}

  void patchObject(std::span<const Fact> was, std::span<const Fact> is) {
    Members old(was);
    std::size_t kept = 0;
    for (std::size_t index = 0; index < is.size(); index += is[index].span()) {
      const Fact& fact = is[index];
      const Fact* previous = old.find(fact.key);
      if (previous) kept += previous->span();
      if (previous && previous->type == Facts::Type::object && fact.type == Facts::Type::object) {
        if (!same(*previous, fact)) {
          appendUnlessEmpty(out_, fact.key, [&] { patchObject(inside(*previous), inside(fact)); });
        }
      } else if (!previous || !same(*previous, fact)) {
        appendFact(out_, after_, fact);
      }
    }
    if (kept < was.size()) removeMissing(was, is);
  }

 private:
  bool sameAlone(const Fact& was, const Fact& is) const {
    if (was.type != is.type) return false;
    const bool isText = is.type == Facts::Type::text || is.type == Facts::Type::json;
    return isText ? before_.textOf(was) == after_.textOf(is) : was.value == is.value;
  }

  bool same(const Fact& was, const Fact& is) const {
    if (!sameAlone(was, is)) return false;
    for (std::size_t index = 1; index < is.span(); ++index) {
      if ((&was)[index].key != (&is)[index].key || !sameAlone((&was)[index], (&is)[index])) return false;
    }
    return true;
  }

  void removeMissing(std::span<const Fact> was, std::span<const Fact> is) {
    Members current(is);
    for (std::size_t index = 0; index < was.size(); index += was[index].span()) {
      if (current.find(was[index].key)) continue;
      appendKey(out_, was[index].key);
      out_ += "null,";
    }
  }

  std::string& out_;
  const Facts& before_;
  const Facts& after_;
};

}  // namespace

void appendPatchMembers(std::string& out, const Facts& before, const Facts& after) {
  Patcher(out, before, after).patchObject(before.all(), after.all());
}

}  // namespace gamekeeper
