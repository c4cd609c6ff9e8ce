// Questions and answers in the game's own units, with no cell or layer in them.
#pragma once
#include <cstdint>
#include <span>
#include <vector>

#include <overland/cell.hpp>
#include <overland/path.hpp>
#include <overland/query.hpp>

namespace overland {

/// A place where the walker can stand. A plain value.
struct SurfacePoint {
  Position position{};  ///< Of its centre, on the ground. The height is interpolated between cells.
  Cell cell{};          ///< The same place for the calls that take cells.
};

/// Where a straight walk along the ground ends. A plain value.
struct SurfaceRay {
  bool clear = true;  ///< Whether it gets above or below its target, with nothing in the way.
  SurfacePoint end{};
  Vec2 normal{};  ///< If not: the way that the edge faces which stops it, of length 1.
};

/// A path from position to position. A plain value.
struct WalkQuery {
  Position start{};
  Position goal{};
  ProfileId profile = ProfileId::standard;
  std::uint32_t barred_links = 0;
  SnapExtents extents{};  ///< Each end moves to the nearest walkable place within these, or is blocked.
  /// If above 0, the path has enough more points to keep this near to the height of the ground.
  double ground_error = 0;
  bool nearest = false;  ///< If the goal is blocked or cut off, goes as near to it as one can.
};

namespace detail {
struct WalkData {
  PathStatus status = PathStatus::pending;
  std::vector<Position> waypoints;
  std::vector<Cell> cells;  // of the same
  std::vector<LinkUse> links;
  double length = 0;
  ProfileId profile = ProfileId::standard;
  Error error;
};
}  // namespace detail

/// The answer to a `WalkQuery`. Reuse one, and queries stop allocating. Any number of threads may read it at once.
class WalkPath {
 public:
  /// `found`, `nearest`, or why there is no path.
  [[nodiscard]] PathStatus status() const { return data_.status; }
  /// The start, each corner, and the end, on the ground. The span is good until the path is next filled.
  [[nodiscard]] std::span<const Position> waypoints() const { return data_.waypoints; }
  /// The links taken, each from the waypoint of its `point` to the next. Good for as long.
  [[nodiscard]] std::span<const LinkUse> links() const { return data_.links; }
  /// The distance from waypoint to waypoint, heights included.
  [[nodiscard]] double length() const { return data_.length; }
  /// What went wrong, if the status is `failed` or `over_budget`.
  [[nodiscard]] const Error& error() const { return data_.error; }

 private:
  friend struct detail::Access;
  detail::WalkData data_;
};

}  // namespace overland
