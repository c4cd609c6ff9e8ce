// A running query's context, with who is walking and where.
#pragma once
#include <cstdint>
#include <optional>

#include "hpa/graph/regions.hpp"
#include "hpa/search/link_index.hpp"
#include "hpa/search/search_context.hpp"

namespace overland::detail {

class SharedLinkRegions;

struct QueryContext : SearchContext {
  Rect bounds;
  int layers = 0;
  ProfileId profile = ProfileId::standard;
  std::uint32_t barred_links = 0;
  // Both are null if the walker can take no link.
  const LinkIndex* links = nullptr;
  SharedLinkRegions* link_regions = nullptr;

  [[nodiscard]] Sheet sheet(std::int32_t layer) const { return sheet_of(profile, layer); }
  [[nodiscard]] bool in_bounds(Cell cell) const {
    return cell.layer >= 0 && cell.layer < layers && bounds.contains({cell.x, cell.y, bounds.layer});
  }
  [[nodiscard]] bool passable(Cell cell) {
    return in_bounds(cell) && view.cost(sheet(cell.layer), point_of(cell)) != blocked;
  }
  [[nodiscard]] std::optional<RegionKey> region_at(Cell cell) {
    return in_bounds(cell) ? region_of(view, sheet(cell.layer), point_of(cell)) : std::nullopt;
  }
  // Whether steps alone join two passable cells.
  [[nodiscard]] bool walkable(Cell from, Cell to) {
    return from.layer == to.layer && connected(view, sheet(from.layer), point_of(from), point_of(to));
  }
  [[nodiscard]] bool allows(const LinkArc& arc) const { return (arc.groups & barred_links) == 0; }

  // The least cost of any cell that a path from this layer might enter.
  [[nodiscard]] std::uint8_t least_cost(std::int32_t layer) {
    CostRange range = view.root(sheet(layer)).range;
    for (int other = 0; links != nullptr && other < layers; ++other) range.include(view.root(sheet(other)).range);
    return range.least;
  }
};

}  // namespace overland::detail
