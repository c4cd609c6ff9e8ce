// Changes to a world, gathered into a batch.
#pragma once
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include <overland/cell.hpp>
#include <overland/export.hpp>
#include <overland/terrain.hpp>

namespace overland {

/// Names an obstacle of one world. No number is used twice, and saves keep it.
enum class ObstacleId : std::uint64_t { none = 0 };

/// An obstacle in the game's units: an upright box, a cylinder, or a box with round corners. It acts on whichever
/// floors it meets. In a world baked from geometry, each agent keeps its radius from it, and may pass beneath it.
struct SurfaceObstacle {
  Position base{};    ///< The middle of its underside.
  double height = 2;  ///< From there to its top.
  Vec2 half_size{};   ///< Of a box: along `facing`, and across it.
  double radius = 0;  ///< Of a cylinder, or added all round a box.
  Vec2 facing{1, 0};  ///< A direction along the ground, of any length.
  Kind kind = 0;      ///< Any but 0 changes the kind of the ground inside it, and opens no blocked cell.
  friend bool operator==(const SurfaceObstacle&, const SurfaceObstacle&) = default;
};

/// A link in the game's units. Its other fields are those of `Link`.
struct SurfaceLink {
  Position from{};
  Position to{};
  double cost = 0;  ///< As a length of ground of cost 1. 0 is the distance between its ends.
  bool two_way = true;
  bool enabled = true;
  std::uint64_t profiles = ~std::uint64_t{0};
  std::uint32_t groups = 0;
  std::uint64_t tag = 0;
  /// Each end moves to the nearest place where all its profiles can stand, or else any. If there is none, the commit
  /// fails.
  SnapExtents extents{};
};

/// A batch of changes, applied in order and all together by `World::commit`, which also checks them. It copies what
/// it is given. One thread at a time.
class OVERLAND_API Edits {
 public:
  Edits();
  Edits(const Edits& other);
  Edits(Edits&& other) noexcept;
  Edits& operator=(const Edits& other);
  Edits& operator=(Edits&& other) noexcept;
  ~Edits();

  /// Changes one cell.
  void set(Cell cell, Kind kind);
  /// Changes every cell of a rectangle, which must lie within the world's bounds. A gap there becomes terrain.
  void fill(const Rect& rect, Kind kind);
  /// Copies a patch over a rectangle, row by row.
  void stamp(const Rect& rect, std::span<const Kind> kinds);

  /// Closes one edge of a cell with a thin wall, or opens it. The cell must lie within the world's bounds. At a seam,
  /// the wall of the west or north cell shuts the seam.
  void set_wall(Cell cell, CellEdge edge, bool closed = true);
  /// Joins two layers, within the world's bounds and layers. It replaces any seam on the same side of its cells.
  void add_seam(const Seam& seam);
  /// Takes away as much of such a seam as there is, so that its cells meet their own layers again.
  void remove_seam(const Seam& seam);

  /// Lays an obstacle over the terrain: the cells whose centres it covers read as `kind` until it is removed. Where
  /// obstacles overlap, the newest shows. The commit's report gives the handles.
  void place_box(const Rect& box, Kind kind = 0);
  void place_disc(Vec2 centre, double radius, Kind kind = 0, std::int32_t layer = 0);
  void place_polygon(std::span<const Vec2> corners, Kind kind = 0, std::int32_t layer = 0);
  /// The same in the game's units.
  void place(const SurfaceObstacle& obstacle);
  /// Gives an obstacle another place or shape. It keeps its handle.
  void move(ObstacleId obstacle, const SurfaceObstacle& to);
  /// Takes an obstacle away, and so restores what lay beneath.
  void remove(ObstacleId obstacle);

  /// Adds a link, which is taken only while both its ends are passable. The commit's report gives the handle.
  void add_link(const Link& link);
  /// The same in the game's units.
  void connect(const SurfaceLink& link);
  /// Switches a link on or off.
  void enable(LinkId link, bool enabled);
  /// Takes a link away.
  void remove(LinkId link);

  /// Adds terrain anywhere, row by row, over whatever is there. The bounds grow to hold it.
  /// Without heights, each cell keeps the one that it has, which is 0 in a gap.
  void add_terrain(const Rect& rect, std::span<const Kind> kinds);
  void add_terrain(const Rect& rect, std::span<const Kind> kinds, std::span<const float> heights);
  /// Takes terrain away and leaves a gap, which is blocked, with no walls or seams. The bounds shrink to what remains.
  void remove_terrain(const Rect& rect);

  /// Whether it holds no change.
  [[nodiscard]] bool empty() const;
  /// Forgets every change.
  void clear();

 private:
  friend struct detail::Access;
  struct List;
  std::unique_ptr<List> list_;
};

/// What a commit did. A plain value.
struct CommitReport {
  std::uint64_t version = 0;            ///< The version that it published.
  std::vector<Rect> changed_chunks{};   ///< Each chunk in which a cell, a wall or a seam changed.
  std::vector<ObstacleId> obstacles{};  ///< The obstacles placed, in the batch's order.
  std::vector<LinkId> links{};          ///< The links added, in the batch's order.
};

}  // namespace overland
