// Every graph page is a pure function of the pages below it. Baking, repair and verification all go through here.
#pragma once
#include <cstdint>
#include <memory>

#include "chunks/pages/page_view.hpp"
#include "chunks/terrain/cost_rule.hpp"

namespace overland::detail {

// What the graph of one sheet follows from, beside the terrain.
struct GraphSpec {
  Sheet sheet;
  CostRule rule;
  Moves moves = Moves::eight;
  Rect bounds;  // of the whole world: `top_clusters(bounds)` are the highest clusters
};

// A set of the four sides of a square, by bit.
using SideSet = std::uint8_t;
inline constexpr SideSet every_side = 0xF;

// Which chunks of a page must be looked at again.
struct StaleChunks {
  std::uint16_t grounds = 0;                      // by bit: the terrain under them may have changed
  std::array<SideSet, cluster_children> sides{};  // borders whose entrances have moved
};

// Scratch for one thread.
class PageBuilder {
 public:
  PageBuilder();
  ~PageBuilder();

  // Builds a page of chunks from the terrain of that page and its eight neighbours; a cluster from its children and
  // those of its four neighbours; or the root from the highest clusters. Never null. Holds no page afterwards.
  PagePtr build(const PageSet& pages, const GraphSpec& spec, const PageKey& key);

  // The same results, for less work, given the page as it was.
  ChunkPage rebuild_chunks(const PageSet& pages, const GraphSpec& spec, ClusterCoord page, const ChunkPage& old,
                           const StaleChunks& stale);
  ClusterPage rebuild_cluster(const PageSet& pages, const GraphSpec& spec, ClusterCoord cluster, const ClusterPage& old,
                              SideSet stale);

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace overland::detail
