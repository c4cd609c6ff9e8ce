// Looking things up in sorted lists.
#pragma once
#include <algorithm>
#include <span>

namespace overland::detail {

// The items with one key. It stands in for std::ranges::equal_range, whose result Clang 14 cannot compile.
template <class List, class Key, class Projection>
auto matching(const List& list, const Key& key, Projection key_of) {
  const auto first = std::ranges::lower_bound(list, key, {}, key_of);
  return std::span(first, std::ranges::upper_bound(first, list.end(), key, {}, key_of));
}

}  // namespace overland::detail
