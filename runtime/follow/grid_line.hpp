// A straight line at any angle, as a walk of steps over the grid.
#pragma once
#include <cstdint>

#include "chunks/terrain/line.hpp"

namespace overland::detail {

// Its cells are numbered from 0 to `steps()`. No walk between its ends has fewer steps, or is shorter.
class GridLine {
 public:
  GridLine(Point from, Point to, Moves moves)
      : from_(from),
        across_(std::abs(to.x - from.x)),
        down_(std::abs(to.y - from.y)),
        heading_(step_towards(from, to)),
        has_diagonals_(moves != Moves::four) {}

  [[nodiscard]] std::int64_t steps() const { return has_diagonals_ ? std::max(across_, down_) : across_ + down_; }
  [[nodiscard]] Step heading() const { return heading_; }
  // Of one of its cells.
  [[nodiscard]] std::int64_t number_of(Cell cell) const {
    const std::int64_t across = std::abs(cell.x - from_.x);
    const std::int64_t down = std::abs(cell.y - from_.y);
    return has_diagonals_ ? std::max(across, down) : across + down;
  }
  // From the centre of a cell to the nearest point of the true line.
  [[nodiscard]] Vec2 drift_at(Cell cell) const;

  // The steps onward from one of its cells.
  class Stepper {
   public:
    Stepper(const GridLine& line, Cell from)
        : line_(&line),
          lead_(std::abs(from.x - line.from_.x) * line.down_ - std::abs(from.y - line.from_.y) * line.across_) {}
    Step next();
    // The sum of so many steps, which it takes. The line must have diagonals.
    Step leap(std::int32_t steps);

   private:
    const GridLine* line_;
    std::int64_t lead_;  // how far x is ahead of the true line, in parts
  };

 private:
  Point from_;
  std::int64_t across_;
  std::int64_t down_;
  Step heading_;
  bool has_diagonals_;
};

// Of the two steps that lead on, the one that ends nearer to the true line.
inline Step GridLine::Stepper::next() {
  const std::int64_t across = line_->across_;
  const std::int64_t down = line_->down_;
  bool along_x = true;
  bool along_y = true;
  if (!line_->has_diagonals_) {
    along_x = std::abs(lead_ + down) <= std::abs(lead_ - across);
    along_y = !along_x;
  } else if (across >= down) {
    along_y = 2 * (lead_ + down) >= across;
  } else {
    along_x = 2 * (lead_ - across) + down <= 0;
  }
  // Products, since no branch could predict a staircase.
  lead_ += down * int{along_x} - across * int{along_y};
  return {line_->heading_.dx * int{along_x}, line_->heading_.dy * int{along_y}};
}

struct LineWalk {
  Cell last;  // that it got to
  std::int64_t steps = 0;
  double cost = 0;
};

// Takes up to so many steps along a line, from one of its cells. It stops at a cell above `dearest`, and cuts no corner
// that is blocked or dearer than both ends of the step, so that the true line is as good to walk.
LineWalk walk_line(const Grounds& grounds, const GridLine& line, Cell from, std::int64_t steps, int dearest = 255);

}  // namespace overland::detail
