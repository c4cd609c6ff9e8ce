// Pairs each floor with the one across the border that is nearest in height.
#include "runtime/geometry/rims.hpp"

#include <algorithm>
#include <cmath>

#include "chunks/base/sorted.hpp"
#include "chunks/pages/page_cells.hpp"

namespace overland::detail {
namespace {

// The same for the cells on both sides of a border.
std::int32_t along(CellEdge edge, const RimFloor& floor) {
  return edge == CellEdge::east ? floor.cell.y : floor.cell.x;
}

const RimFloor* nearest_open(std::span<const RimFloor> floors, float height) {
  const RimFloor* best = nullptr;
  for (const RimFloor& floor : floors)
    if (!floor.closed && (best == nullptr || std::abs(floor.height - height) < std::abs(best->height - height)))
      best = &floor;
  return best;
}

}  // namespace

Rect rim_cells(const Rect& area, Side side) {
  if (crosses_x(side)) return {side == east ? area.x + area.width - 1 : area.x, area.y, 1, area.height};
  return {area.x, side == south ? area.y + area.height - 1 : area.y, area.width, 1};
}

Rim rim_of(const Rect& area, Side side, int layers, const PartReader& read) {
  const std::uint8_t wall = side == east ? east_wall : side == south ? south_wall : 0;
  Rim rim;
  for (Rect line = rim_cells(area, side); line.layer < layers; ++line.layer) {
    for_each_square(line, Level::page, [&](ClusterCoord, const Rect& part) {
      const PagePtr held = read(part);
      const TerrainPage& page = terrain_in(held);
      for_each_cell(part, [&](Point point) {
        const std::size_t index = index_in_page(point);
        if (page.kinds[index] != 0)
          rim.push_back({cell_of(point, part.layer), page.heights[index], (walls_at(page, index) & wall) != 0});
      });
    });
  }
  std::ranges::stable_sort(
      rim, {}, [&](const RimFloor& floor) { return along(crosses_x(side) ? CellEdge::east : CellEdge::south, floor); });
  return rim;
}

Junction stitch(const Rim& near, const Rim& far, CellEdge edge, double greatest_rise) {
  Junction junction;
  const auto place_of = [edge](const RimFloor& floor) { return along(edge, floor); };
  for (const RimFloor& floor : near) {
    if (floor.closed) continue;
    const std::span<const RimFloor> across = matching(far, place_of(floor), place_of);
    const RimFloor* onward = nearest_open(across, floor.height);
    if (onward != nullptr && std::abs(onward->height - floor.height) <= greatest_rise &&
        nearest_open(matching(near, place_of(floor), place_of), onward->height) == &floor) {
      if (onward->cell.layer != floor.cell.layer) junction.seams.push_back({floor.cell, edge, 1, onward->cell.layer});
    } else if (std::ranges::any_of(across,
                                   [&](const RimFloor& other) { return other.cell.layer == floor.cell.layer; })) {
      junction.walls.push_back(floor.cell);
    }
  }
  return junction;
}

std::optional<Cell> floor_near(Point column, double height, double reach, int layers, const PartReader& read) {
  std::optional<Cell> best;
  const std::size_t index = index_in_page(column);
  for (Cell cell = cell_of(column, 0); cell.layer < layers; ++cell.layer) {
    const PagePtr held = read(rect_of(cell));
    const double miss = std::abs(terrain_in(held).heights[index] - height);
    if (terrain_in(held).kinds[index] == 0 || miss > reach) continue;
    reach = miss;
    best = cell;
  }
  return best;
}

std::optional<Link> landed(const Leap& leap, const BakeTerms& terms, int layers, const PartReader& read) {
  const double reach = terms.least_headroom / 4 + terms.settings.cell_height;
  const std::optional<Cell> from = floor_near(point_of(leap.link.from), leap.from_height, reach, layers, read);
  const std::optional<Cell> to = floor_near(point_of(leap.link.to), leap.to_height, reach, layers, read);
  if (!from || !to) return std::nullopt;
  Link link = leap.link;
  link.from = *from;
  link.to = *to;
  return link;
}

}  // namespace overland::detail
