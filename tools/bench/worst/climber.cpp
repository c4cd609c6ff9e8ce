// Seeded hill climbing.
#include "tools/bench/worst/climber.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "runtime/inspect/inspect.hpp"

namespace overland::tools::bench {

using detail::require;

int Climber::any_length(int most) {
  return between(1, std::max(most >> between(0, std::bit_width(static_cast<unsigned>(most)) - 3), 1));
}

Cell Climber::near(Cell cell, int reach) {
  return {std::clamp(cell.x + between(-reach, reach), bounds_.x, bounds_.x + bounds_.width - 1),
          std::clamp(cell.y + between(-reach, reach), bounds_.y, bounds_.y + bounds_.height - 1), cell.layer};
}

void Climber::judge(Trial& trial) {
  Query query{.start = trial.start, .goals = trial.goals};
  trial.excess = -1;
  const PathStatus status = finder_.find(query, usual_);
  if (status >= PathStatus::over_budget) throw detail::Failure(usual_.error());
  if (status != PathStatus::found) return;
  query.algorithm = Algorithm::optimal;
  if (finder_.find(query, best_) != PathStatus::found) throw detail::Failure(best_.error());
  trial.optimum = best_.cost();
  trial.excess = best_.cost() > 0 ? std::max(usual_.cost() / best_.cost() - 1, 0.0) : 0;
}

Trial Climber::draw() {
  const int layers = world_.snapshot().info().layers;
  const auto anywhere = [&] {
    return Cell{bounds_.x + between(0, bounds_.width - 1), bounds_.y + between(0, bounds_.height - 1),
                between(0, layers - 1)};
  };
  Trial trial{anywhere(), std::vector<Cell>(between(0, 3) == 0 ? 3 : 1)};
  const int reach = between(0, 1) == 0 ? 0 : any_length(std::max({bounds_.width, bounds_.height, 8}));
  for (Cell& goal : trial.goals) goal = reach == 0 ? anywhere() : near(trial.start, reach);
  judge(trial);
  return trial;
}

Edits Climber::edit_near(Cell cell) {
  Edits edits;
  Edits undo;
  const Cell corner = near(cell, any_length(64));
  if (between(0, 5) == 0) {
    edits.add_link({.from = corner, .to = near(corner, any_length(256)), .cost = 1.0 * any_length(32)});
    undo.remove(require(world_.commit(edits)).links.front());
    return undo;
  }
  constexpr std::array<Kind, 8> kinds{0, 0, 1, 1, 2, 4, 30, 255};
  const Rect rect = detail::overlap({corner.x, corner.y, any_length(256), any_length(256), corner.layer}, bounds_);
  std::vector<Kind> before(detail::cell_count(rect));
  require(world_.snapshot().read_kinds(rect, before));
  undo.stamp(rect, before);
  edits.fill(rect, kinds[between(0, kinds.size() - 1)]);
  require(world_.commit(edits));
  return undo;
}

Trial Climber::climb(Trial trial, int steps, bool edits) {
  std::vector<Cell> turns{trial.start};
  for (; steps > 0; --steps) {
    Trial next = trial;
    Edits undo;
    if (edits && between(0, 1) == 0) {
      undo = edit_near(turns[between(0, static_cast<int>(turns.size()) - 1)]);
    } else {
      const int end = between(0, static_cast<int>(next.goals.size()));
      Cell& moved = end == 0 ? next.start : next.goals[end - 1];
      moved = near(moved, any_length(64));
    }
    judge(next);
    if (next.excess < trial.excess) {
      if (!undo.empty()) require(world_.commit(undo));
      continue;
    }
    trial = std::move(next);
    turns.assign(1, trial.start);
    for (const Path* path : {&usual_, &best_}) turns.insert(turns.end(), path->points().begin(), path->points().end());
  }
  return trial;
}

}  // namespace overland::tools::bench
