// The options that say where a path starts and ends.
#include "tools/cli/options/ends.hpp"

#include "runtime/inspect/inspect.hpp"

namespace overland::tools {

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
  question.query.start = start_ ? *start_ : detail::require(snapshot.cell_at(*start_position_));
  question.goals = goals_;
  if (goal_position_) question.goals.push_back(detail::require(snapshot.cell_at(*goal_position_)));
}

}  // namespace overland::tools
