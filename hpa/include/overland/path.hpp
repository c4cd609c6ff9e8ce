// The answer to a query.
#pragma once
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include <overland/cell.hpp>
#include <overland/export.hpp>
#include <overland/result.hpp>
#include <overland/terrain.hpp>

namespace overland {

/// How a query ended. Only the first three come with points.
enum class PathStatus : std::uint8_t {
  found,          ///< The path reaches the goal.
  nearest,        ///< The goal cannot be reached; the path ends as near to it as one can get.
  first_stretch,  ///< The path is the beginning of the way to the goal, or to the nearest cell if that was asked.
  pending,        ///< No answer yet: pages are loading, or a sliced search has more to do.
  out_of_bounds,  ///< An end is outside the rectangle around all terrain.
  start_blocked,
  goal_blocked,
  unreachable,
  too_costly,   ///< The path would cost more than the query's `max_cost`.
  over_budget,  ///< The memory budget or the scratch limit is too small for this query.
  failed,       ///< See `Path::error`: a damaged page, say, or an algorithm that does not suit the terrain.
};

/// The status as the `run` protocol spells it. The text is static and ends in a zero byte. Any thread.
OVERLAND_API std::string_view to_string(PathStatus status);

/// A link that a path takes, from `points()[point]` to the point after it.
struct LinkUse {
  std::size_t point = 0;
  LinkId link = LinkId::none;
  std::uint64_t tag = 0;
  friend bool operator==(const LinkUse&, const LinkUse&) = default;
};

namespace detail {
struct Waypoint {
  Cell cell;

  std::uint8_t splits = 0;  // how often the way here has been planned again in finer steps
};
struct PathData {
  PathStatus status = PathStatus::pending;
  std::vector<Cell> points;
  std::vector<LinkUse> links;
  double cost = 0;
  std::uint64_t version = 0;
  ProfileId profile = ProfileId::standard;
  bool smooth = false;
  std::uint32_t barred_links = 0;
  std::vector<Waypoint> waypoints;        // the coarse way on from the last point, the goal first
  PathStatus ending = PathStatus::found;  // the status once no waypoint is left
  Error error;
};
}  // namespace detail

/// A path that owns its points. Reuse one, and queries stop allocating. Any number of threads may read it at once.
class Path {
 public:
  /// How the query that filled it ended.
  [[nodiscard]] PathStatus status() const { return data_.status; }
  /// The start, each turn, and the end. Neighbours lie on one row, column or diagonal, unless the path is smoothed
  /// or a link joins them. A step over a seam has a point on each side, but a smoothed line may cross any number. The
  /// span is good until the path is next filled.
  [[nodiscard]] std::span<const Cell> points() const { return data_.points; }
  /// The links taken, in order. The span is good until the path is next filled.
  [[nodiscard]] std::span<const LinkUse> links() const { return data_.links; }
  /// The true cost of walking the points.
  [[nodiscard]] double cost() const { return data_.cost; }
  /// The version of the world that it was found in.
  [[nodiscard]] std::uint64_t version() const { return data_.version; }
  /// The profile that it was found for.
  [[nodiscard]] ProfileId profile() const { return data_.profile; }
  /// What went wrong, if the status is `failed` or `over_budget`.
  [[nodiscard]] const Error& error() const { return data_.error; }

 private:
  friend struct detail::Access;
  detail::PathData data_;
};

}  // namespace overland
