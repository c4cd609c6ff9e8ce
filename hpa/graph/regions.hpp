// Reachability by steps, without search: labels followed up the levels.
#pragma once
#include <cstdint>
#include <optional>

#include "chunks/pages/page_view.hpp"

namespace overland::detail {

// A connected set of cells, named by the smallest square that holds it whole and its label there.
struct RegionKey {
  ClusterCoord square;  // for the root: 0,0 at the level above the highest
  std::uint32_t label = 0;
  std::uint8_t layer = 0;
  friend constexpr auto operator<=>(const RegionKey&, const RegionKey&) = default;
};

// Nothing for a blocked cell. Reads one page a level.
std::optional<RegionKey> region_of(PageView& view, Sheet sheet, Point point);
// The region of an entrance of a chunk or cluster, by its index there.
RegionKey region_of_entrance(PageView& view, Sheet sheet, ClusterCoord square, std::uint32_t entrance);
// Whether two passable cells are connected. It climbs only until their labels meet.
bool connected(PageView& view, Sheet sheet, Point a, Point b);

}  // namespace overland::detail
