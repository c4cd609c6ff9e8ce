// The vector loops that measure a cluster from sixteen sources at once.
#pragma once
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "chunks/pages/pages.hpp"

namespace overland::detail {

// The costs of reaching one node from each of sixteen sources.
inline constexpr std::size_t strip_width = 16;
struct alignas(64) Strip : std::array<std::uint32_t, strip_width> {};

// Lowers the strip of each node of a square by way of the nodes in `fresh`. Node i has `strips[ids[i]]`.
// Backward, strips hold the costs to the sources. Writes the nodes that were lowered, and returns how many.
std::size_t relax_strips(const EntranceGraph& graph, bool backward, const std::uint32_t* ids,
                         std::span<const std::uint16_t> fresh, Strip* strips, std::uint16_t* lowered);

// A node that a way may pass, the cost of reaching it from one source, and the bits that passing it earns.
struct Via {
  std::uint32_t id;
  std::uint32_t cost;
  std::uint32_t bits;
};

// For each source of the strips: the bits of every via by which it is reached within its limit.
void mark_passages(std::span<const Via> vias, const Strip* strips, const Strip& limits, Strip& bits);

}  // namespace overland::detail
