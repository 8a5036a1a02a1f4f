// Sorting for lists that are nearly in order already.
#pragma once

#include <algorithm>

namespace gamekeeper {

/// An insertion sort: one comparison for each item that is still in its place.
template <class List, class Before>
void resort(List& items, Before before) {
  if (items.empty()) return;
  for (auto item = items.begin() + 1; item != items.end(); ++item) {
    if (before(*item, *(item - 1))) std::rotate(std::upper_bound(items.begin(), item, *item, before), item, item + 1);
  }
}

}  // namespace gamekeeper
