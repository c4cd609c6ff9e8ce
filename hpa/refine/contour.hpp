// Follows the edge of an obstacle from corner to corner, with the obstacle to one hand.
#pragma once
#include <optional>

#include "chunks/terrain/march.hpp"

namespace overland::detail {

// Cells that cost more than `dearest` count as obstacles. It goes over seams.
class Contour {
 public:
  struct Turn {
    Vec2 vertex;                  // of the grid, where the edge bends or a stretch of it ends
    std::optional<Footing> post;  // if the obstacle juts out there: a `skin` from it
  };

  // From a passable cell whose step `wall` is barred. With a `hand` of 1 it goes round from x towards y.
  Contour(Cell cell, Step wall, int hand, std::uint8_t dearest)
      : cell_(cell), wall_(wall), hand_(hand), dearest_(dearest) {}

  // Calls `visit(turn)` for so many turns, or until that gives false. It must not read the ground.
  template <class Visit>
  bool follow(const Grounds& grounds, int turns, const Visit& visit) {
    const Ground* ground = nullptr;
    for (; turns > 0; --turns) {
      if (ground == nullptr) ground = &grounds.at(cell_);
      const Step ahead{hand_ * wall_.dy, -hand_ * wall_.dx};
      const bool in_column = ahead.dx == 0;
      const int way = ahead.dx + ahead.dy;
      const int line = (in_column ? cell_.x : cell_.y) & chunk_last;
      const int beside = line + wall_.dx + wall_.dy;
      const std::uint32_t own = plain_cells(*ground, in_column, line, dearest_);
      const bool inner_line = beside >= 0 && beside <= chunk_last;
      const Ground& other = inner_line ? *ground : grounds.at(moved(cell_, wall_));
      const std::uint32_t open_beside = (in_column ? other.columns : other.rows)[beside & chunk_last];

      const int run = plain_run(own & ~open_beside, in_column ? cell_.y : cell_.x, way);
      if (run > 0) cell_ = {cell_.x + run * ahead.dx, cell_.y + run * ahead.dy, cell_.layer};
      const int place = ((in_column ? cell_.y : cell_.x) & chunk_last) + way;
      std::optional<Cell> next;
      std::optional<Cell> round;
      if (run >= 0 && inner_line && place >= 0 && place <= chunk_last &&
          ((own >> place & 1) != 0 || ((in_column ? ground->columns : ground->rows)[line] >> place & 1) == 0)) {
        if ((own >> place & 1) != 0) round = moved(*(next = moved(cell_, ahead)), wall_);
      } else {
        next = straight_step(grounds, cell_, ahead, dearest_);
        if (next) round = straight_step(grounds, *next, wall_, dearest_);
        ground = nullptr;
      }

      Turn turn{{cell_.x + 0.5 * (1 + ahead.dx + wall_.dx), cell_.y + 0.5 * (1 + ahead.dy + wall_.dy)}, {}};
      if (round)
        turn.post = {{turn.vertex.x + skin * (ahead.dx - wall_.dx), turn.vertex.y + skin * (ahead.dy - wall_.dy)},
                     next->layer};
      cell_ = round ? *round : next.value_or(cell_);
      wall_ = round ? reversed(ahead) : next ? wall_ : ahead;
      if (!visit(turn)) return false;
    }
    return true;
  }

 private:
  Cell cell_;
  Step wall_;
  int hand_;
  std::uint8_t dearest_;
};

}  // namespace overland::detail
