// The options that say where a path starts and ends.
#include "tools/cli/options/ends.hpp"

#include <overland/pathfinder.hpp>
#include "runtime/inspect/inspect.hpp"

namespace overland::tools {
namespace {

// On the floor at its height. If it is blocked there but another floor is open above or below, it moves aside on its
// own floor, or failing that to the other.
Cell cell_meant(const Snapshot& snapshot, Position position, ProfileId profile) {
  constexpr double cells_aside = 8;
  const auto is_open = [&](Cell cell, ProfileId walker) {
    std::uint8_t cost = blocked;
    detail::require(snapshot.read_costs(detail::rect_of(cell), walker, {&cost, 1}));
    return cost != blocked;
  };
  const Cell meant = detail::require(snapshot.cell_at(position));
  if (!snapshot.info().has_heights || is_open(meant, profile)) return meant;
  std::optional<std::pair<double, Cell>> other;
  for (Cell cell{meant.x, meant.y}; cell.layer < snapshot.info().layers; ++cell.layer) {
    const double miss = std::abs(detail::require(snapshot.position_of(cell)).height - position.height);
    if (is_open(cell, profile) && (!other || miss < other->first)) other.emplace(miss, cell);
  }
  if (!other) return meant;
  const SnapExtents extents{cells_aside * snapshot.info().placement.cell_size, other->first / 2};
  const std::optional<SurfacePoint> aside = detail::require(Pathfinder(snapshot).snap(position, extents, profile));
  return aside ? aside->cell : other->second;
}

}  // namespace

void EndOptions::declare(Options& options) {
  options.parsed("--from", "X,Y[,LAYER]", "The start (required)", start_, parse_cell);
  Option& to = options.value("--to", "X,Y[,LAYER]", "The goal (required). Repeat it to go to the cheapest of several",
                             [this](std::string_view text) { goals_.push_back(parse_cell(text)); });
  to.repeatable = true;
  options.parsed("--from-position", "X,Y[,H]", "The start in game units, in place of --from", start_position_,
                 parse_position);
  options.parsed("--to-position", "X,Y[,H]", "The goal in game units, in place of --to", goal_position_,
                 parse_position);
}

void EndOptions::check(const Question& question) const {
  if (!start_ && !start_position_) refuse("--from X,Y is required");
  if (start_ && start_position_) refuse("give --from or --from-position, not both");
  const bool has_goal = !goals_.empty() || goal_position_;
  const bool has_area = !question.query.goal_area.empty();
  if (!has_goal && !has_area) refuse("--to X,Y is required");
  if (has_goal && has_area) refuse("give --to or --goal-area, not both");
}

void EndOptions::put_into(Question& question, const Snapshot& snapshot) const {
  const ProfileId profile = resolve(question, snapshot).profile;
  question.query.start = start_ ? *start_ : cell_meant(snapshot, *start_position_, profile);
  question.goals = goals_;
  if (goal_position_) question.goals.push_back(cell_meant(snapshot, *goal_position_, profile));
}

}  // namespace overland::tools
