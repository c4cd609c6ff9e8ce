// Comparing the cells of terrain pages.
#include "chunks/pages/page_cells.hpp"

namespace overland::detail {

std::vector<Rect> differences(const Rect& rect, const TerrainPage& one, const TerrainPage& other) {
  std::vector<Rect> changed;
  for_each_square(rect, Level::chunk, [&](ClusterCoord, const Rect& part) {
    Rect around;
    for_each_cell(part, [&](Point point) {
      const std::size_t cell = index_in_page(point);
      if (one.kinds[cell] == other.kinds[cell] && one.present[cell] == other.present[cell]) return;
      if (!around.contains({point.x, point.y})) around = enclose(around, {point.x, point.y, 1, 1});
    });
    around.layer = rect.layer;
    if (!around.empty()) changed.push_back(around);
  });
  return changed;
}

}  // namespace overland::detail
