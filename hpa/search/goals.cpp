// The cells at which a search may end: cells and rectangles, and all within a range of them.
#include "hpa/search/goals.hpp"

#include <algorithm>
#include <cmath>

#include "chunks/grid/bit_grids.hpp"

namespace overland::detail {
namespace {

constexpr Rect plane{-coordinate_limit, -coordinate_limit, 2 * coordinate_limit + 1, 2 * coordinate_limit + 1};
// Longer than the plane's diagonal, and its square fits in 63 bits.
constexpr double longest_range = 3e9;

std::int64_t whole_root(std::uint64_t square) {
  auto root = static_cast<std::uint64_t>(std::sqrt(static_cast<double>(square)));
  while (root * root > square) --root;
  while ((root + 1) * (root + 1) <= square) ++root;
  return static_cast<std::int64_t>(root);
}

}  // namespace

void Goals::assign(const Query& query, int layers) {
  tree_.clear();
  const auto add = [&](const Rect& rect) {
    const Rect inside = overlap(rect, plane);
    if (!inside.empty() && rect.layer >= 0 && rect.layer < layers) tree_.add(box_of(inside));
  };
  for (const Cell goal : query.goals) add({goal.x, goal.y, 1, 1, goal.layer});
  if (!query.goal_area.empty()) {
    add(query.goal_area);
  } else if (query.goals.empty()) {
    add({query.goal.x, query.goal.y, 1, 1, query.goal.layer});
  }
  tree_.build();
  // The slack keeps a range such as the root of 13 from rounding down to the cells nearer than that.
  const double range = std::min(query.range, longest_range);
  squared_range_ = static_cast<std::uint64_t>(range * range * (1 + 1e-15));
}

void Goals::assign(std::span<const Cell> cells) {
  tree_.clear();
  for (const Cell cell : cells) tree_.add(box_of(cell));
  tree_.build();
  squared_range_ = 0;
}

void Goals::assign(const Box& box) {
  tree_.clear();
  tree_.add(box);
  tree_.build();
  squared_range_ = 0;
}

bool Goals::are_cells() const {
  return squared_range_ == 0 && std::all_of(tree_.boxes().begin(), tree_.boxes().end(),
                                            [](const Box& box) { return box == box_of(box.corner()); });
}

std::optional<Cell> Goals::only_cell() const {
  if (tree_.boxes().size() != 1 || !are_cells()) return std::nullopt;
  return tree_.boxes().front().corner();
}

BitGrid Goals::cells_in(ChunkCoord chunk, std::int32_t layer) const {
  const Box square = box_of(rect_of(chunk, layer));
  BitGrid cells{};
  tree_.each_near(square, squared_range_, [&](const Box& goal) {
    for (int y = 0; y < chunk_side; ++y) {
      const Box row{goal.left, square.top + y, goal.right, square.top + y};
      const std::uint64_t squared_down = squared_length(gap_between(row, goal));
      if (squared_down > squared_range_) continue;
      const std::int64_t reach = whole_root(squared_range_ - squared_down);
      cells[y] |= bits_between(goal.left - reach - square.left, goal.right + reach - square.left);
    }
    return true;
  });
  return cells;
}

}  // namespace overland::detail
