// One version of a world, and what can be read from it without a search.
#pragma once
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include <overland/edits.hpp>
#include <overland/export.hpp>
#include <overland/path.hpp>
#include <overland/result.hpp>
#include <overland/terrain.hpp>

namespace overland {

namespace detail {
class Version;
}

/// What a world is, apart from its cells. A plain value.
struct WorldInfo {
  Rect bounds{};  ///< The rectangle around all terrain, of every layer. Its own `layer` is 0.
  int layers = 0;
  int levels = 0;  ///< Levels of the abstract graph, the chunks' own included.
  Moves moves = Moves::eight;
  bool has_heights = false;
  Placement placement{};
  std::vector<KindInfo> kinds{};
  std::vector<Profile> profiles{};             ///< In the order of their numbers.
  std::optional<GeometrySettings> geometry{};  ///< If it was baked from geometry.
};

/// Whether a path can still be walked. A plain value.
struct Validity {
  bool valid = true;
  std::size_t point = 0;  ///< If not: the trouble is at this point of the path, or on the way to the next.
  Cell cell{};            ///< If not: the first cell that cannot be entered.
  explicit operator bool() const { return valid; }
};

/// A world as it was after one commit. It never changes, is cheap to copy, keeps what it needs alive after the world
/// is closed, and may be used from any number of threads. Calls that read cells may wait for the disk.
class OVERLAND_API Snapshot {
 public:
  /// 0 for a world just opened; each commit adds one.
  [[nodiscard]] std::uint64_t version() const;
  /// The reference is good while this snapshot lives.
  [[nodiscard]] const WorldInfo& info() const;
  /// The profile of that name, if there is one.
  [[nodiscard]] std::optional<ProfileId> profile(std::string_view name) const;
  /// Every link, by rising handle. Those on a page that cannot be read are left out.
  [[nodiscard]] std::vector<std::pair<LinkId, Link>> links() const;

  /// An obstacle that was placed in the game's units; nothing if there is no such one.
  [[nodiscard]] std::optional<SurfaceObstacle> obstacle(ObstacleId obstacle) const;

  /// Fills the caller's buffer with the kinds of a rectangle, row by row, obstacles included. Gaps read as 0.
  Status read_kinds(const Rect& rect, std::span<Kind> kinds) const;
  /// Fills the caller's buffer with what a profile pays to stand on each cell of a rectangle, or `blocked`.
  Status read_costs(const Rect& rect, ProfileId profile, std::span<std::uint8_t> costs) const;

  /// Fills the caller's buffer with the thin walls of each cell of a rectangle, as a sum of `east_wall` and
  /// `south_wall`.
  Status read_walls(const Rect& rect, std::span<std::uint8_t> walls) const;
  /// The seams whose west or north cells are in a rectangle, cut to it, each as long as it can be.
  [[nodiscard]] Result<std::vector<Seam>> seams(const Rect& rect) const;

  /// The centre of a cell in the game's units, with its height if the world has heights.
  [[nodiscard]] Result<Position> position_of(Cell cell) const;
  /// The cell under a position. In a world with heights, it is on the layer whose floor is nearest, even if it is
  /// blocked there. `Pathfinder::snap` finds a place to stand.
  [[nodiscard]] Result<Cell> cell_at(Position position) const;

  /// Checks a path of this world from one of its points onward. It reads only chunks that changed since the path's
  /// version. A damaged page counts as an obstacle.
  [[nodiscard]] Validity still_valid(const Path& path, std::size_t from_point = 0) const;

 private:
  friend struct detail::Access;
  explicit Snapshot(std::shared_ptr<const detail::Version> version) : version_(std::move(version)) {}
  std::shared_ptr<const detail::Version> version_;
};

}  // namespace overland
