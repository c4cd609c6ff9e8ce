// Straight lines between any two points, along the ground and over its seams.
#pragma once
#include <bit>
#include <cmath>
#include <limits>

#include "chunks/terrain/moves.hpp"
#include "chunks/terrain/snap.hpp"

namespace overland::detail {

// As `after_step`, but sooner away from walls and seams, and not onto a cell that costs more than `dearest`.
[[gnu::always_inline]] inline std::optional<Cell> straight_step(const Grounds& grounds, Cell from, Step step,
                                                                std::uint8_t dearest) {
  const Ground& ground = grounds.at(from);
  Cell to = moved(from, step);
  if (!ground.irregular.empty() && has(ground.irregular[0], spot_of(from))) {
    if (ground.arcs.empty() && ground.bars(spot_of(from), step)) return std::nullopt;
    const std::optional<Cell> end = ground.arcs.empty() ? to : after_step(grounds, from, step);
    if (!end) return std::nullopt;
    to = *end;
  } else if (((from.x ^ to.x) | (from.y ^ to.y)) >> chunk_shift == 0 && ground.range.most <= dearest) {
    return ground.open(spot_of(to)) ? std::optional(to) : std::nullopt;
  }
  const std::uint8_t cost = grounds.cost(to);
  return cost != blocked && cost <= dearest ? std::optional(to) : std::nullopt;
}

// Of one row or column of a chunk, the passable cells that touch no wall or seam; none if any cell may cost too much.
inline std::uint32_t plain_cells(const Ground& ground, bool of_column, int line, std::uint8_t dearest) {
  if (ground.range.most > dearest) return 0;
  return (of_column ? ground.columns : ground.rows)[line] &
         ~(ground.irregular.empty() ? 0 : ground.irregular[of_column ? 1 : 0][line]);
}

// How many steps from one of such cells stay among them.
inline int plain_run(std::uint32_t cells, std::int32_t from, int way) {
  const int place = from & chunk_last;
  return (way > 0 ? std::countr_one(cells >> place) : std::countl_one(cells << (chunk_last - place))) - 1;
}

// Goes from cell to cell along a line, by straight steps. Through the very corner of a cell, either way round will do.
class March {
 public:
  // The start must be passable.
  March(const Grounds& grounds, Footing from, Vec2 to)
      : grounds_(grounds),
        from_(from.point),
        way_{to.x - from.point.x, to.y - from.point.y},
        cell_(from.cell()),
        last_(cell_under(to)),
        heading_(step_towards(point_of(cell_), last_)) {}

  [[nodiscard]] Cell cell() const { return cell_; }
  [[nodiscard]] bool arrived() const { return point_of(cell_) == last_; }
  // The share of the line at which it leaves its cell, and the step that it takes there. It must not have arrived.
  [[nodiscard]] std::pair<double, Step> exit() const {
    const auto [across, down] = exits();
    return across <= down ? std::pair(across, Step{heading_.dx, 0}) : std::pair(down, Step{0, heading_.dy});
  }
  [[nodiscard]] Vec2 point_at(double share) const { return {from_.x + share * way_.x, from_.y + share * way_.y}; }

  // Enters the next cell, unless something is in the way, or it costs more than `dearest`.
  bool step(std::uint8_t dearest = 255);
  // Goes on, a chunk or a row at a time where it can, until it arrives or something is in the way, or it has stepped
  // over a seam, or the next cell costs more than `dearest`. Gives false if it cannot go on.
  bool stride(std::uint8_t dearest);

 private:
  static constexpr double never_share = std::numeric_limits<double>::infinity();

  [[nodiscard]] std::pair<double, double> exits() const {
    return {cell_.x == last_.x ? never_share : (cell_.x + (heading_.dx > 0 ? 1 : 0) - from_.x) / way_.x,
            cell_.y == last_.y ? never_share : (cell_.y + (heading_.dy > 0 ? 1 : 0) - from_.y) / way_.y};
  }
  void cross_open(const Rect& square);
  void cross_rows(const Ground& ground);

  Grounds grounds_;
  Vec2 from_;
  Vec2 way_;
  Cell cell_;
  Point last_;
  Step heading_;
};

// The layer on which a line ends, or nothing if it is not clear or enters a cell that costs more than `dearest`.
std::optional<std::int32_t> layer_after(const Grounds& grounds, Footing from, Vec2 to, std::uint8_t dearest = 255);

// Between the centres of the cell that holds the point and those that it can step to.
double height_at(const Grounds& grounds, Footing place);

}  // namespace overland::detail
