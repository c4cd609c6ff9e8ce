// Triangles cut up by the cells of a window.
#pragma once
#include <array>
#include <cstdint>
#include <vector>

#include "chunks/grid/geometry.hpp"
#include "runtime/geometry/geometry_data.hpp"
#include "runtime/geometry/terms.hpp"

namespace overland::detail {

inline constexpr std::int32_t no_index = -1;

// An octagon around something within one cell: its extents along x, y, x + y and x - y + 1.
struct Outline {
  static constexpr int unit = 127;  // the side of the cell

  std::array<std::uint8_t, 4> low{255, 255, 255, 255};
  std::array<std::uint8_t, 4> high{};

  static constexpr Outline whole() { return {{}, {unit, unit, 2 * unit, 2 * unit}}; }
  [[nodiscard]] bool empty() const { return low[0] > high[0]; }
  void include(const Outline& other);
  // In cells, from a point that is measured from the cell's corner. It may be a little short.
  [[nodiscard]] double distance_from(Vec2 point) const;
};

// The part of one triangle that is over one cell.
struct Fragment {
  float low = 0;
  float high = 0;
  float middle = 0;              // its height as near as it comes to the cell's centre
  std::int32_t next = no_index;  // in its column
  Outline outline;
  Kind kind = 0;
  ShapeSet walkers = 0;           // for whom it looks up, and is level enough
  std::int8_t facing = 0;         // 1 up, -1 down, 0 too steep for anyone either way
  bool central : 1 = false;       // whether it covers the centre; of triangles that share an edge, one does
  bool enters_solid : 1 = false;  // at the centre, going down
  bool leaves_solid : 1 = false;
};

// What a cell holds does not depend on the window. Scratch for one thread.
class Fragments {
 public:
  // Throws a Failure if the geometry is beyond the limits.
  void rasterize(const GeometryData& geometry, const BakeTerms& terms, const Rect& window);

  [[nodiscard]] const Rect& window() const { return window_; }
  // Columns are numbered row by row.
  template <class Visit>
  void for_each_in(std::int32_t column, const Visit& visit) const {
    for (std::int32_t at = heads_[column]; at != no_index; at = fragments_[at].next) visit(fragments_[at]);
  }

  // Null if it has none, or several.
  [[nodiscard]] const Fragment* only_one_in(std::int32_t column) const {
    return heads_[column] != no_index && fragments_[heads_[column]].next == no_index ? &fragments_[heads_[column]]
                                                                                     : nullptr;
  }

 private:
  class Cutter;
  Fragment& add(Point cell, const Fragment& model);

  Rect window_;
  std::vector<std::int32_t> heads_;
  std::vector<Fragment> fragments_;
};

}  // namespace overland::detail
