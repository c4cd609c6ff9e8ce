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
  Task<> assign(SearchContext& context, const Query& query);
  void assign(std::span<const Cell> cells);
  void assign(const Box& box);
  void assign(Cell cell) { assign(box_of(cell)); }
  void set_squared_range(std::uint64_t squared_range) {
    squared_range_ = squared_range;
    index();
  }
  // Makes them count on every layer.
  void project() {
    tree_.project();
    index();
  }

  [[nodiscard]] bool empty() const { return tree_.boxes().empty() && !tree_.has_selection(); }
  // The goal, if there is just one cell.
  [[nodiscard]] const std::optional<Cell>& only_cell() const { return only_cell_; }
  // Without the range.
  [[nodiscard]] const BoxTree& tree() const { return tree_; }
  [[nodiscard]] std::uint64_t squared_range() const { return squared_range_; }

  [[nodiscard]] bool touch(const Box& box) const { return tree_.near(box, squared_range_); }
  [[nodiscard]] bool touch(Square chunk) const {
    return only_cell_ ? square_of(*only_cell_) == chunk : touch(box_of(rect_of(chunk)));
  }
  // On any layer.
  [[nodiscard]] bool touch(ClusterCoord column) const {
    return only_cell_ ? cluster_of(point_of(*only_cell_), column.level) == column
                      : touch(box_of(rect_of(column, 0)).on_every_layer());
  }
  // A cell of the box that is nearest in a straight line, on the same layer.
  [[nodiscard]] std::optional<Cell> nearest_to(Cell cell) const;
  // Passable or not.
  [[nodiscard]] BitGrid cells_in(Square chunk) const;

 private:
  void index();

  BoxTree tree_;
  std::optional<Cell> only_cell_;
  std::uint64_t squared_range_ = 0;
};

}  // namespace overland::detail
