// Union-find, in which the root of a set is always its lowest member.
#pragma once
#include <algorithm>
#include <cstdint>
#include <span>

namespace overland::detail {

inline std::uint32_t root_of(std::span<std::uint32_t> parents, std::uint32_t member) {
  while (parents[member] != member) member = parents[member] = parents[parents[member]];
  return member;
}

inline void unite(std::span<std::uint32_t> parents, std::uint32_t one, std::uint32_t other) {
  one = root_of(parents, one);
  other = root_of(parents, other);
  parents[std::max(one, other)] = std::min(one, other);
}

}  // namespace overland::detail
