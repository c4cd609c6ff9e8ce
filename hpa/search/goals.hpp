// The cells at which a search may end: cells and rectangles, and all within a range of them.
#pragma once
#include <cstdint>
#include <optional>
#include <span>

#include <overland/query.hpp>

#include "chunks/grid/ground.hpp"
#include "hpa/search/box_tree.hpp"

namespace overland::detail {

class Goals {
 public:
  // Leaves out what lies beyond the coordinate limit or on no layer of the world.
  void assign(const Query& query, int layers);
  void assign(std::span<const Cell> cells);
  void assign(const Box& box);
  void set_squared_range(std::uint64_t squared_range) { squared_range_ = squared_range; }
  // Makes them count on every layer.
  void project() { tree_.project(); }

  [[nodiscard]] bool empty() const { return tree_.boxes().empty(); }
  // Whether each box is a single cell, with no range.
  [[nodiscard]] bool are_cells() const;
  // The goal, if there is just one cell.
  [[nodiscard]] std::optional<Cell> only_cell() const;
  // Without the range.
  [[nodiscard]] const BoxTree& tree() const { return tree_; }
  [[nodiscard]] std::uint64_t squared_range() const { return squared_range_; }

  [[nodiscard]] bool touch(const Box& box) const { return tree_.near(box, squared_range_); }
  // Passable or not.
  [[nodiscard]] BitGrid cells_in(ChunkCoord chunk, std::int32_t layer) const;

 private:
  BoxTree tree_;
  std::uint64_t squared_range_ = 0;
};

}  // namespace overland::detail
