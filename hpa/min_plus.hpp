// The vector loops of the abstract graph. Each adds costs and keeps the least.
#pragma once
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "chunks/pages.hpp"

namespace overland::detail {

// Entering a square by one of its entrances.
template <class Cost>
struct Entry {
  std::uint32_t node;
  Cost cost;
};

// A set of the nodes of a routable square, sixteen to a word.
using NodeSet = std::array<std::uint16_t, matrix_node_limit / 16>;

// Lowers the cost of each node of a square by way of the entries, and sets the bits of `lowered` that say which.
// `costs` is padded to a multiple of `matrix_padding` with zeros.
void relax(const EntranceGraph& graph, std::span<const Entry<std::uint32_t>> entries, std::uint32_t* costs,
           NodeSet& lowered);
void relax(const EntranceGraph& graph, std::span<const Entry<std::uint64_t>> entries, std::uint64_t* costs,
           NodeSet& lowered);

// The costs of reaching one node from each of sixteen sources.
inline constexpr std::size_t strip_width = 16;
struct alignas(64) Strip : std::array<std::uint32_t, strip_width> {};

// Lowers the strip of each node of a square by way of the nodes in `fresh`. Node i has `strips[ids[i]]`.
// Writes the nodes that were lowered, and returns how many.
std::size_t relax_strips(const EntranceGraph& graph, const std::uint32_t* ids, std::span<const std::uint16_t> fresh,
                         Strip* strips, std::uint16_t* lowered);

// A node between two children, and the cost of reaching it from one source.
struct Via {
  std::uint32_t id;
  std::uint32_t cost;
  std::uint32_t children;
};

// For each source of the strips: the children of every via by which it is reached within its limit.
void mark_passages(std::span<const Via> vias, const Strip* strips, const Strip& limits, Strip& children);

}  // namespace overland::detail
