// A team's own costs and blocked cells over a shared world: threat, fog, forbidden zones.
#pragma once
#include <cstdint>
#include <memory>
#include <optional>
#include <span>

#include <overland/export.hpp>
#include <overland/pathfinder.hpp>

namespace overland {

namespace detail {
class OverlayState;
}

/// Names a zone of one overlay. No number is used twice.
enum class ZoneId : std::uint64_t { none = 0 };

/// Some cells, and what an overlay does to them. Give a `box`, a `radius` or a `solid`. It may overhang the world.
struct Zone {
  Rect box{};
  Vec2 centre{};  ///< Of a disc, which takes the cells whose centres it covers.
  double radius = 0;
  std::int32_t layer = 0;  ///< Of a disc.
  /// In the game's units, on whichever floors it meets. Its `kind` is ignored.
  std::optional<SurfaceObstacle> solid{};

  /// Added to the cost of each passable cell, up to 255. Zones that overlap add up. It never opens a blocked cell.
  std::uint8_t extra = 0;
  /// Shuts the cells instead, as a wall would.
  bool blocked = false;
  /// For a box, optional: the `extra` of each cell, row by row. With `blocked`, the cells that are not 0 are shut.
  std::span<const std::uint8_t> extras{};
};

/// What an overlay serves. A plain value.
struct OverlayOptions {
  /// A bit for each profile that will use it. Each takes its own repairs, and the others are refused.
  std::uint64_t profiles = ~std::uint64_t{0};
};

/// The world as one team sees it. Give it in place of the world to a `Pathfinder`, `Requests` or a `Field`, or to the
/// agents of a crowd. It has its own graph where its zones lie, so searches use the hierarchy, and
/// reachability is exact. Each commit of the world brings it along. Every member may be called from any thread.
class OVERLAND_API Overlay {
 public:
  /// It starts with no zones, and keeps what it needs of the world alive. What is made from it keeps it alive in turn.
  static Result<Overlay> create(const World& world, const OverlayOptions& options = {});
  Overlay(Overlay&& other) noexcept;
  Overlay& operator=(Overlay&& other) noexcept;
  ~Overlay();

  // These four copy what they are given, and take effect in `update`.

  Result<ZoneId> add(const Zone& zone);
  /// Gives a zone another place or effect. New `extras` for the same box cost only what differs.
  Status change(ZoneId zone, const Zone& to);
  Status remove(ZoneId zone);
  Status clear();

  /// Applies the changes, and returns whether none is left. With no budget they show all at once. Within one, they
  /// show 128 by 128 cells at a time, and every part has its turn.
  Result<bool> update(const Budget& budget = {});
  /// Its newest state. Its version numbers are far above the world's, and rise with each change of either.
  [[nodiscard]] Snapshot snapshot() const;

 private:
  friend struct detail::Access;
  explicit Overlay(std::shared_ptr<detail::OverlayState> state);
  std::shared_ptr<detail::OverlayState> state_;
};

}  // namespace overland
