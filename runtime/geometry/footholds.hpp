// Where agents can stand in a window: a grid of columns, each with any number of floors.
#pragma once
#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "runtime/geometry/fragments.hpp"

namespace overland::detail {

inline constexpr int floor_limit = 62;

struct Foothold {
  float height = 0;  // at the centre of its cell
  float low = 0;     // of its surface within the cell
  float high = 0;
  float ceiling = 0;
  std::int32_t column = 0;
  std::array<std::int32_t, 4> next{no_index, no_index, no_index, no_index};  // by side; good where anyone may cross
  std::array<ShapeSet, 4> crossing{};                                        // who can take that step, radii aside
  Kind kind = 0;
  ShapeSet fits = 0;    // by slope and headroom
  ShapeSet stands = 0;  // of those, who has room all round
  std::uint8_t layer = 0;
};

// Why the columns of an area hold nothing walkable, or that they do.
struct ColumnCensus {
  std::uint64_t covered = 0;  // by any geometry
  std::uint64_t upside_down = 0;
  std::uint64_t steep = 0;
  std::uint64_t barred_kind = 0;
  std::uint64_t buried = 0;  // those with a floor inside a solid, whatever else they have

  std::array<std::uint64_t, shape_limit> walkable{};
  std::uint64_t cells = 0;  // on all floors, for any shape

  void include(const ColumnCensus& other);
};

// Scratch for one thread.
struct Footholds {
  // From the fragments, with `stands` as `fits`. The census is of `counted`. Throws a Failure for too many floors.
  void find(const Fragments& fragments, const GeometryData& geometry, const BakeTerms& terms, const Rect& counted,
            ColumnCensus& census);

  [[nodiscard]] std::int32_t column_of(Point cell) const {
    return (cell.y - window.y) * window.width + (cell.x - window.x);
  }
  [[nodiscard]] Point cell_of(const Foothold& foothold) const {
    return {window.x + foothold.column % window.width, window.y + foothold.column / window.width};
  }
  // From the lowest up.
  [[nodiscard]] std::span<Foothold> at(Point cell) {
    const std::int32_t column = column_of(cell);
    return {all.data() + starts[column], all.data() + starts[column + 1]};
  }
  [[nodiscard]] std::int32_t index_of(const Foothold& foothold) const {
    return static_cast<std::int32_t>(&foothold - all.data());
  }
  // The foothold beyond a side, if a step leads there and one of the shapes can stand on it.
  [[nodiscard]] Foothold* beyond(const Foothold& from, Side side, ShapeSet shapes = 0xFF) {
    return (from.crossing[side] & shapes) != 0 && (all[from.next[side]].stands & shapes) != 0 ? &all[from.next[side]]
                                                                                              : nullptr;
  }

  Rect window;
  std::vector<std::int32_t> starts;  // of each column, and the end
  std::vector<Foothold> all;
};

}  // namespace overland::detail
