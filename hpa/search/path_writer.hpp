// Appends walks to a path.
#pragma once
#include <overland/path.hpp>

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
    const bool starts_with_link = !walk.links.empty() && walk.links.front().point == 0;
    if (points.size() > fixed_ && !starts_with_link &&
        goes_straight_on(points[points.size() - 2], end(), walk.points[1]))
      points.pop_back();
    for (const LinkUse& use : walk.links) path_.links.push_back({use.point + points.size() - 1, use.link, use.tag});
    points.insert(points.end(), walk.points.begin() + 1, walk.points.end());
    path_.cost += walk.cost();
    if (walk.ends_with_link()) fixed_ = points.size();
  }

 private:
  PathData& path_;
  std::size_t fixed_;
};

}  // namespace overland::detail
