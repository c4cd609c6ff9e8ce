// Every graph page is a pure function of the pages below it. Baking, repair and verification all go through here.
#pragma once
#include <cstdint>
#include <memory>

#include "chunks/pages/page_view.hpp"
#include "hpa/graph/graph_spec.hpp"

namespace overland::detail {

// A set of the four sides of a square, by bit.
using SideSet = std::uint8_t;
inline constexpr SideSet every_side = 0xF;

// Which chunks of a page must be looked at again.
struct StaleChunks {
  std::uint16_t grounds = 0;  // by bit: the terrain under them may have changed
  std::uint16_t arcs = 0;     // by bit: their links may have, or the ground at the far end of an arc
  std::array<SideSet, cluster_children> sides{};  // borders whose entrances have moved
};

// Scratch for one thread.
class PageBuilder {
 public:
  PageBuilder();
  ~PageBuilder();

  // Builds a page of chunks from the terrain around them and at the far ends of their arcs; a cluster from its column's
  // children and those of the columns that it touches; a root from the highest clusters; or connections. Never null.
  // Holds no page afterwards.
  PagePtr build(const PageSet& pages, const GraphSpec& spec, const PageKey& key);

  // The same results, for less work, given the page as it was.
  ChunkPage rebuild_chunks(const PageSet& pages, const GraphSpec& spec, Square page, const ChunkPage& old,
                           const StaleChunks& stale);
  ClusterPage rebuild_cluster(const PageSet& pages, const GraphSpec& spec, Square cluster, const ClusterPage& old,
                              SideSet stale);

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace overland::detail
