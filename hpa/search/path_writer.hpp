// Appends walks and links to a path.
#pragma once
#include <cstddef>
#include <cstdint>

#include <overland/path.hpp>

#include "hpa/search/link_index.hpp"
#include "hpa/search/walk.hpp"

namespace overland::detail {

inline void forget_way(PathData& path) {
  path.points.clear();
  path.links.clear();
  path.waypoints.clear();
  path.cost = 0;
}

// The path must hold its start. Points that it had before this was made stay as they are.
class PathWriter {
 public:
  explicit PathWriter(PathData& path) : path_(path), fixed_(path.points.size()) {}

  [[nodiscard]] PathData& path() const { return path_; }
  [[nodiscard]] Cell end() const { return path_.points.back(); }

  // The walk starts where the path ends.
  void follow(const Walk& walk) {
    if (walk.points.size() < 2) return;
    std::vector<Cell>& points = path_.points;
    const Cell joint = end();
    if (points.size() > fixed_ && step_towards(point_of(points[points.size() - 2]), point_of(joint)) ==
                                      step_towards(point_of(joint), walk.points[1])) {
      points.pop_back();
    }
    for (std::size_t index = 1; index < walk.points.size(); ++index)
      points.push_back({walk.points[index].x, walk.points[index].y, joint.layer});
    path_.cost += walk.cost.value();
  }

  void take(const LinkArc& arc) {
    path_.links.push_back({path_.points.size() - 1, arc.link, arc.tag});
    path_.points.push_back(arc.to);
    path_.cost += arc.cost;
    fixed_ = path_.points.size();
  }

 private:
  PathData& path_;
  std::size_t fixed_;
};

}  // namespace overland::detail
