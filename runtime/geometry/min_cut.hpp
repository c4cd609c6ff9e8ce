// The cheapest way to part two nodes of a small undirected graph.
#pragma once
#include <cstdint>
#include <vector>

namespace overland::detail {

struct Tie {
  std::int32_t one = 0;
  std::int32_t other = 0;
  std::int32_t strength = 0;
};

// For each node, whether it stays with the source. Of equal cuts, it is the one nearest to the source.
std::vector<bool> with_source(std::int32_t nodes, std::vector<Tie> ties, std::int32_t source, std::int32_t sink);

}  // namespace overland::detail
