// What the cells of one chunk cost one profile.
#pragma once
#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "chunks/grid/geometry.hpp"

namespace overland::detail {

// One bit for each cell of a chunk: bit x of word y.
using BitGrid = std::array<std::uint32_t, chunk_side>;
constexpr bool has(const BitGrid& grid, Spot spot) { return (grid[spot.y] >> spot.x & 1) != 0; }

// The least and greatest cost of the passable cells of an area. Both are 0 if it has none.
struct CostRange {
  std::uint8_t least = 0;
  std::uint8_t most = 0;

  [[nodiscard]] constexpr bool empty() const { return most == 0; }
  [[nodiscard]] constexpr bool uniform() const { return least == most; }
  constexpr void include(CostRange other) {
    if (other.empty()) return;
    least = empty() ? other.least : std::min(least, other.least);
    most = std::max(most, other.most);
  }
  friend constexpr bool operator==(const CostRange&, const CostRange&) = default;
};

// Make one only through the two functions below, which keep its members in step.
struct Ground {
  CostRange range;
  std::uint16_t corners = 0;        // convex corners of obstacles: what Jump Point Search pays for
  bool all_open = false;            // whether no cell is blocked
  std::vector<std::uint8_t> costs;  // row by row; empty if the range is uniform
  BitGrid rows{};                   // the passable cells
  BitGrid columns{};                // the same, transposed

  // Whether distances in it are those of open ground.
  [[nodiscard]] bool plain() const { return all_open && range.uniform(); }
  [[nodiscard]] bool open(Spot spot) const { return has(rows, spot); }
  [[nodiscard]] std::uint8_t cost(Spot spot) const {
    if (!costs.empty()) return costs[spot.index()];
    return open(spot) ? range.least : 0;
  }
  // The passable cells along one side.
  [[nodiscard]] std::uint32_t edge(Side side) const {
    return (crosses_x(side) ? columns : rows)[side == east || side == south ? chunk_last : 0];
  }
  friend bool operator==(const Ground&, const Ground&) = default;
};

Ground ground_of(std::span<const std::uint8_t, chunk_cells> costs);
// `cost` must not be 0 unless no cell is open.
Ground uniform_ground(const BitGrid& open, std::uint8_t cost);

// The cells that can be reached from a passable one without leaving the chunk: a bit-parallel breadth-first search.
BitGrid flood(const Ground& ground, Spot from);

}  // namespace overland::detail
