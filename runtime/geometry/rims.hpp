// Joins the floors on the two sides of a border between areas that were baked apart. It goes by their heights alone.
#pragma once
#include <functional>
#include <optional>
#include <vector>

#include "chunks/pages/pages.hpp"
#include "runtime/geometry/leaps.hpp"

namespace overland::detail {

struct RimFloor {
  Cell cell;
  float height = 0;
  bool closed = false;  // whether it is known to lead nowhere
};
using Rim = std::vector<RimFloor>;  // in order along the border

// The page that holds some cells, which need be right only there.
using PartReader = std::function<PagePtr(const Rect& cells)>;

// The cells of an area along one of its sides.
Rect rim_cells(const Rect& area, Side side);
// Of those cells, on all layers. A wall on that side closes a floor.
Rim rim_of(const Rect& area, Side side, int layers, const PartReader& read);

struct Junction {
  std::vector<Seam> seams;  // of one edge each
  std::vector<Cell> walls;  // the near floors that would otherwise meet one that they do not lead to
};

// The near rim is on the west or north.
Junction stitch(const Rim& near, const Rim& far, CellEdge edge, double greatest_rise);

// The cell of a column whose floor is nearest to a height, if one is within reach.
std::optional<Cell> floor_near(Point column, double height, double reach, int layers, const PartReader& read);
// With the layers of its ends, if both have a floor.
std::optional<Link> landed(const Leap& leap, const BakeTerms& terms, int layers, const PartReader& read);

}  // namespace overland::detail
