// Searching a world.
#pragma once
#include <chrono>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include <overland/export.hpp>
#include <overland/path.hpp>
#include <overland/query.hpp>
#include <overland/walks.hpp>
#include <overland/world.hpp>

namespace overland {

class Overlay;

/// How much may be done in one call: whichever of the two runs out first. Zero is no limit. A plain value.
struct Budget {
  std::chrono::microseconds time{0};
  /// Work units, each about one expanded cell. They count the same on every machine, as lockstep needs.
  std::uint64_t work = 0;
};

/// Who is walking, for questions that need no `Query`. A plain value.
struct Walker {
  ProfileId profile = ProfileId::standard;
  std::uint32_t barred_links = 0;
};

/// Where a straight line between two cell centres ends. A plain value.
struct Ray {
  /// Whether it touches no blocked cell or thin wall, not even at a corner, and ends on its target.
  bool clear = true;
  Cell last{};      ///< The last passable cell that it runs through; its start if that is blocked.
  Cell hit{};       ///< If not clear: the first cell that it cannot enter.
  double cost = 0;  ///< If clear: the cost of walking it.
};

/// A cell and the least cost of getting there. A plain value.
struct CellCost {
  Cell cell{};
  double cost = 0;
};

/// Names a set of cells joined by steps alone, over seams too, links aside. Compare only those of one version and
/// profile.
struct Region {
  std::uint64_t high = 0;
  std::uint64_t low = 0;
  friend bool operator==(const Region&, const Region&) = default;
};

/// Owns the working memory of searches, so that a warm query allocates nothing. One thread at a time: make one for
/// each thread. Each call runs on one snapshot from start to end, and the object keeps that snapshot alive until its
/// next call.
class OVERLAND_API Pathfinder {
 public:
  /// Searches whichever version of the world is newest at each call.
  explicit Pathfinder(const World& world);
  /// The same, with an overlay's zones.
  explicit Pathfinder(const Overlay& overlay);
  /// Searches this one version.
  explicit Pathfinder(const Snapshot& snapshot);
  Pathfinder(Pathfinder&& other) noexcept;
  Pathfinder& operator=(Pathfinder&& other) noexcept;
  /// Stops the background jobs of its queries, and waits for those that are running.
  ~Pathfinder();

  /// Turns to another world, overlay or snapshot, and keeps the working memory.
  void attach(const World& world);
  void attach(const Overlay& overlay);
  void attach(const Snapshot& snapshot);

  /// Answers a query into the caller's path, and returns the path's status.
  PathStatus find(const Query& query, Path& path);
  /// Answers queries in parallel, all on one version, each into the path of the same index. The spans must be of one
  /// length. Each path is what `find` gives, and has its own status.
  Status find_all(std::span<const Query> queries, std::span<Path> paths);
  /// Appends the next stretch to a path whose status is `first_stretch`. The last one makes it `found`, or
  /// `nearest`. If edits have blocked the way ahead it takes another, and if there is none the path loses its points.
  PathStatus extend(Path& path);

  /// Sets up a query for `resume`. It copies the query's `goals`, and keeps to the version that is newest now. Any
  /// other call on this object abandons it.
  void begin(const Query& query);
  /// Goes on with that query. Returns `pending` until the path is filled, with what `find` gives.
  PathStatus resume(const Budget& budget, Path& path);

  /// Whether any path exists. Exact, and needs no search. False if either cell is blocked.
  Result<bool> reachable(Cell start, Cell goal, const Walker& walker = {});
  /// The cost of a path from the abstract graph alone, usually a few percent high; nothing if there is no path.
  Result<std::optional<double>> estimate(Cell start, Cell goal, const Walker& walker = {});
  /// Follows the line between two cell centres, over any seams. Without seams they must be on one layer.
  Result<Ray> raycast(Cell from, Cell to, ProfileId profile = ProfileId::standard);
  /// A cell of `area` that can be reached from `start`, chosen by `seed` alone; nothing if there is none.
  Result<std::optional<Cell>> random_reachable(Cell start, const Rect& area, std::uint64_t seed,
                                               const Walker& walker = {});
  /// Replaces `cells` with all that can be reached for at most `max_cost`, cheapest first.
  Status movement_range(Cell start, double max_cost, std::vector<CellCost>& cells, const Walker& walker = {});
  /// The region of a cell; nothing if it is blocked.
  Result<std::optional<Region>> region(Cell cell, ProfileId profile = ProfileId::standard);
  /// Replaces `cut_off` with those of `cells` that can be reached from `anchor` now but could not after `edits`.
  /// Nothing is committed.
  Status would_cut_off(const Edits& edits, Cell anchor, std::span<const Cell> cells, std::vector<Cell>& cut_off,
                       const Walker& walker = {});

  // The rest are in the game's units. Each that takes extents first snaps its start, and gives nothing if it cannot.

  /// A path at any angle, which turns only at corners. Returns its status.
  PathStatus walk(const WalkQuery& query, WalkPath& path);
  /// The same from a path that was found between the `SurfacePoint::cell` of the query's ends, as by `Requests`.
  PathStatus walk_along(const Path& cells, const WalkQuery& query, WalkPath& path);
  /// Whether a path can still be walked, from one of its waypoints onward.
  Result<bool> still_walkable(const WalkPath& path, std::size_t from_waypoint = 0);
  /// The nearest place to stand. With no extent across, it gives the height of the ground under a position.
  Result<std::optional<SurfacePoint>> snap(Position position, const SnapExtents& extents = {},
                                           ProfileId profile = ProfileId::standard);
  /// Goes straight towards a position along the ground, up and down stairs, until something is in the way.
  Result<std::optional<SurfaceRay>> cast_ray(Position from, Position to, const SnapExtents& extents = {},
                                             ProfileId profile = ProfileId::standard);
  /// The same, but it slides along what it meets: one frame's move of a character.
  Result<std::optional<SurfacePoint>> slide(Position from, Position to, const SnapExtents& extents = {},
                                            ProfileId profile = ProfileId::standard);
  /// A place on any floor that can be reached from `start`, within `radius` of it as seen from above. `seed` alone
  /// chooses it.
  Result<std::optional<SurfacePoint>> random_position(Position start, double radius, std::uint64_t seed,
                                                      const SnapExtents& extents = {}, const Walker& walker = {});

 private:
  friend struct detail::Access;
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace overland
