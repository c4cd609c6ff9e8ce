// The options that say where a path starts and ends.
#pragma once
#include <optional>

#include "tools/cli/options/question.hpp"

namespace overland::tools {

class EndOptions {
 public:
  // Declares --from and --to, and their forms in game units.
  void declare(Options& options);
  // Refuses a missing or doubled end. It needs no world, so that bad usage is told at once.
  void check(const Question& question) const;
  void put_into(Question& question, const Snapshot& snapshot) const;

 private:
  std::optional<Cell> start_;
  std::vector<Cell> goals_;
  std::optional<Position> start_position_;
  std::optional<Position> goal_position_;
};

}  // namespace overland::tools
