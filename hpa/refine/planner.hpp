// The hierarchy's answer for two connected cells of one layer.
#pragma once
#include <memory>
#include <vector>

#include "hpa/search/search_context.hpp"
#include "hpa/search/walk.hpp"

namespace overland::detail {

// Scratch for one thread. Each call replaces `walk`, and may relieve the context's view.
class Planner {
 public:
  Planner();
  ~Planner();

  // A nearly optimal walk.
  Task<> plan(SearchContext& context, Leg leg, Walk& walk);
  // The beginning of one. Cells that the rest passes are pushed on `waypoints`: the goal first, the next one last.
  // Nothing is pushed if the walk reaches the goal.
  Task<> plan_first_stretch(SearchContext& context, Leg leg, Walk& walk, std::vector<Point>& waypoints);
  // The cost of the abstract route, which is at least that of `plan`.
  Task<Ticks> estimate(SearchContext& context, Leg leg);
  // The cheapest walk, by Jump Point Search. Every passable cell of the sheet must have the same cost.
  Task<> plan_by_jumps(SearchContext& context, Leg leg, Walk& walk);

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace overland::detail
