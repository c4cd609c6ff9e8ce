// Where thin walls and seams run.
#pragma once
#include <vector>

#include <overland/snapshot.hpp>

namespace overland::tools {

// With fewer pixels to a cell than this, a thin wall darkens its cell instead of being a line.
inline constexpr double least_scale_for_edges = 1;

// From one corner of a cell to another.
struct EdgeRun {
  Vec2 from;
  Vec2 to;
  friend bool operator==(const EdgeRun&, const EdgeRun&) = default;
};

struct EdgeRuns {
  std::vector<EdgeRun> walls;
  std::vector<EdgeRun> seams;  // those that lead from the area's layer to another
};

// Of the cells of an area, on all four sides. Throws a Failure if a page is damaged.
EdgeRuns edges_in(const Snapshot& snapshot, const Rect& area);

}  // namespace overland::tools
