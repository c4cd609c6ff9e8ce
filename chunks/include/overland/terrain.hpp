// What a world is made of: kinds of ground, those who cross it, and links. All are plain values.
#pragma once
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include <optional>
#include <overland/cell.hpp>
#include <overland/result.hpp>

namespace overland {

/// What a cell holds. Unless told otherwise, kind 0 is blocked and kind `k` costs `k`.
using Kind = std::uint8_t;

/// The cost that stands for "cannot enter". Other costs run from 1 to 255.
inline constexpr std::uint8_t blocked = 0;

/// Which steps are allowed. A step costs its length times the mean cost of its two cells.
enum class Moves : std::uint8_t {
  eight,      ///< Diagonals too, where both cells beside the step are passable.
  four,       ///< No diagonals.
  eight_cut,  ///< Diagonals too, where at least one cell beside the step is passable.
};

/// A name and a default cost for a kind.
struct KindInfo {
  Kind kind = 0;
  std::string name{};
  std::uint8_t cost = blocked;
  friend bool operator==(const KindInfo&, const KindInfo&) = default;
};

/// What one kind costs a profile.
struct KindCost {
  Kind kind = 0;
  std::uint8_t cost = blocked;
  friend bool operator==(const KindCost&, const KindCost&) = default;
};

/// A world has at most this many profiles, the default one included.
inline constexpr int profile_limit = 64;

/// Names a profile of one world. Profiles are numbered in the order of their declaration, after the default one.
enum class ProfileId : std::uint8_t { standard = 0 };

/// A movement class. Every world has one named "default"; declaring that name replaces it.
struct Profile {
  std::string name{};
  /// The side of the agent's square in cells, 1 to 8. It stands on its top-left cell and pays that cell's cost.
  int size = 1;
  /// Kinds left out keep the world's default cost.
  std::vector<KindCost> costs{};
  /// Cells whose centre is within this many cells (0 to 8) of one where the agent cannot stand cost more.
  double wall_distance = 0;
  /// How much more they cost. The sum stops at 255.
  std::uint8_t wall_penalty = 2;
  /// Which of the world's agent shapes it has, from 0 to 7. It keeps off the cells that are barred to that shape.
  int shape = 0;
  friend bool operator==(const Profile&, const Profile&) = default;
};

/// Names a link of one world. Baked links are numbered from 1 in their order. No number is used twice.
enum class LinkId : std::uint64_t { none = 0 };

/// A way between any two cells: a ladder, a jump, a door, a ferry, a teleporter.
struct Link {
  Cell from{};
  Cell to{};
  double cost = 1;                             ///< The whole cost of taking it, from 0 to a million.
  bool two_way = true;                         ///< Whether it also leads from `to` to `from`.
  bool enabled = true;                         ///< A link that is switched off is never taken.
  std::uint64_t profiles = ~std::uint64_t{0};  ///< Bit `n` allows the profile numbered `n`.
  std::uint32_t groups = 0;                    ///< A query bars the link if its `barred_links` shares a bit with this.
  std::uint64_t tag = 0;                       ///< The caller's own; paths hand it back.
  friend bool operator==(const Link&, const Link&) = default;
};

/// The two edges that belong to a cell. Its other two belong to its neighbours.
enum class CellEdge : std::uint8_t {
  east,   ///< Towards `x + 1`.
  south,  ///< Towards `y + 1`.
};

/// The bits that say which of a cell's edges have a thin wall. No step or line crosses one, and no agent stands
/// astride it.
inline constexpr std::uint8_t east_wall = 1;
inline constexpr std::uint8_t south_wall = 2;

/// A run of edges at which the ground goes on in another layer, as at the top of a stair. It is ordinary ground to
/// every search and agent. Each cell beside it loses the neighbour that it had there on its own layer.
struct Seam {
  Cell from{};                     ///< The first cell on its west or north side.
  CellEdge edge = CellEdge::east;  ///< A run of east edges goes down from that cell, and one of south edges right.
  std::int32_t length = 1;         ///< In edges, up to 16,384.
  std::int32_t to_layer = 0;       ///< The layer of the cells on its east or south side.

  friend bool operator==(const Seam&, const Seam&) = default;
};

/// A world has at most this many agent shapes.
inline constexpr int shape_limit = 8;

/// The body of an agent that walks on geometry, in the game's units.
struct AgentShape {
  /// Of a profile with this shape, which the bake declares unless the caller has.
  std::string name = "default";
  double radius = 0.4;  ///< Its centre keeps this far from walls and drops, up to 127 cells.
  double height = 2;    ///< The least headroom.
  double step = 0.4;    ///< The highest step that it can climb. It must be less than the height.
  double slope = 45;    ///< The steepest ground that it can walk on, in degrees.
  double drop = 0;      ///< If above 0, one-way links lead down ledges of up to this height.
  double jump = 0;      ///< If above 0, one-way links lead over gaps of up to this width, 256 cells at most.
  friend bool operator==(const AgentShape&, const AgentShape&) = default;
};

/// The tags of the links that a bake of geometry makes. A rebake replaces links that have them.
inline constexpr std::uint64_t drop_link_tag = 0x64726F70;
inline constexpr std::uint64_t jump_link_tag = 0x6A756D70;

/// How geometry becomes ground. A world keeps them, so that any part of it can be baked again alike.
struct GeometrySettings {
  std::vector<AgentShape> shapes{AgentShape{}};  ///< From 1 to 8 of them.
  double cell_height = 0.1;                      ///< Stored heights are right to within this.
  double min_region_area = 2;                    ///< Isolated floors of less area are dropped.
  double link_spacing = 2;                       ///< Between drops and jumps along one ledge.
  std::uint32_t link_groups = 0;                 ///< Of those links.
  std::string user_data{};                       ///< The caller's own, up to a mebibyte.
  friend bool operator==(const GeometrySettings&, const GeometrySettings&) = default;
};

/// The source of a bake. Cells are read on demand, so a terrain may be far larger than memory.
struct Terrain {
  /// Where there is terrain. Areas may touch or overlap; everything else is blocked.
  std::vector<Rect> areas{};
  /// Fills `kinds`, row by row, for a rectangle inside one area. The bake asks layer by layer, in bands of 128 rows
  /// aligned to multiples of 128, from the top down. Calls within a band may come from several threads at once.
  std::function<Status(const Rect& rect, std::span<Kind> kinds)> read{};
  /// Optional: fills in the height of each cell, in the game's units. It is called as `read` is.
  std::function<Status(const Rect& rect, std::span<float> heights)> read_heights{};
  Moves moves = Moves::eight;
  std::vector<KindInfo> kinds{};
  std::vector<Profile> profiles{};
  std::vector<Link> links{};
  Placement placement{};
  /// Optional: fills in the thin walls of each cell, as a sum of `east_wall` and `south_wall`. It is called as `read`
  /// is, with a buffer of zeros.
  std::function<Status(const Rect& rect, std::span<std::uint8_t> walls)> read_walls{};
  /// Where two claim the same side of a cell, the later one holds.
  std::vector<Seam> seams{};
  /// Optional: fills in a byte for each cell, whose bit `n` bars it to the profiles of shape `n`. It is called as
  /// `read` is, with a buffer of zeros.
  std::function<Status(const Rect& rect, std::span<std::uint8_t> barred)> read_barred{};
  /// Set for a terrain that was made from geometry, or is to be grown from it.
  std::optional<GeometrySettings> geometry{};
  /// What `voxelize` knows the geometry of each tile by, for a later update.
  std::vector<std::uint64_t> tile_hashes{};
};

}  // namespace overland
