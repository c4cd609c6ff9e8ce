// Refines a long path a stretch at a time, along its waypoints.
#pragma once
#include <cstddef>
#include <vector>

#include "hpa/refine/planner.hpp"
#include "hpa/search/path_writer.hpp"
#include "hpa/search/query_context.hpp"

namespace overland::detail {

// The goal and the starts of links must be walked to. Other waypoints only show the way: a stretch aims at one well
// ahead and stops short of it. Every stretch uses up a waypoint, or trades one for others with more `splits`, of which
// there is a limit, so the goal is always reached. Scratch for one thread.
class PathExtender {
 public:
  // Whether the waypoints still lead from the path's end to its goal.
  Task<bool> still_lead_on(QueryContext& context, const PathData& path);
  // Appends a stretch, given that they do.
  Task<> advance(QueryContext& context, Planner& planner, PathWriter& writer);

 private:
  Task<> approach(QueryContext& context, Planner& planner, PathWriter& writer);

  Walk walk_;
  std::vector<Point> finer_;
};

}  // namespace overland::detail
