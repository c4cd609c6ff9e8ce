// Boxes of cells, and the gaps between them.
#pragma once
#include <algorithm>
#include <compare>
#include <cstdint>

#include <overland/cell.hpp>

namespace overland::detail {

// Cells over a range of layers. Both ends of each range are included.
struct Box {
  std::int32_t left = 0;
  std::int32_t top = 0;
  std::int32_t right = 0;
  std::int32_t bottom = 0;
  std::int32_t lowest = 0;
  std::int32_t highest = 0;

  [[nodiscard]] constexpr Cell corner() const { return {left, top, lowest}; }
  [[nodiscard]] constexpr bool shares_layer(const Box& other) const {
    return lowest <= other.highest && other.lowest <= highest;
  }
  [[nodiscard]] constexpr Box on_every_layer() const { return {left, top, right, bottom, 0, layer_limit - 1}; }
  [[nodiscard]] constexpr Box grown(std::int32_t margin) const {
    return {left - margin, top - margin, right + margin, bottom + margin, lowest, highest};
  }
  friend constexpr auto operator<=>(const Box&, const Box&) = default;
};
constexpr Box box_of(Cell cell) { return {cell.x, cell.y, cell.x, cell.y, cell.layer, cell.layer}; }
constexpr Box box_of(const Rect& rect) {
  return {rect.x, rect.y, rect.x + (rect.width - 1), rect.y + (rect.height - 1), rect.layer, rect.layer};
}

constexpr Box box_around(const Box& a, const Box& b) {
  return {std::min(a.left, b.left),     std::min(a.top, b.top),       std::max(a.right, b.right),
          std::max(a.bottom, b.bottom), std::min(a.lowest, b.lowest), std::max(a.highest, b.highest)};
}

// How many steps along each axis part two boxes.
struct Gap {
  std::int64_t across = 0;
  std::int64_t down = 0;
};
constexpr Gap gap_between(const Box& a, const Box& b) {
  return {std::max({std::int64_t{0}, std::int64_t{a.left} - b.right, std::int64_t{b.left} - a.right}),
          std::max({std::int64_t{0}, std::int64_t{a.top} - b.bottom, std::int64_t{b.top} - a.bottom})};
}
constexpr std::uint64_t squared_length(Gap gap) {
  return static_cast<std::uint64_t>(gap.across * gap.across) + static_cast<std::uint64_t>(gap.down * gap.down);
}

}  // namespace overland::detail
