// Baking an engine's geometry into a world, offline or while it runs. Link overland::geometry.
#pragma once
#include <array>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <overland/bake.hpp>
#include <overland/edits.hpp>
#include <overland/export.hpp>

namespace overland {

namespace detail {
struct GeometryData;
}

/// The axis of a mesh that points up. A vertex x, y, z is at the `Position` x, z, y or x, y, z.
enum class UpAxis : std::uint8_t { y, z };

/// Triangles as an engine holds them. A face looks the way of (b - a) x (c - a), and a floor must look up. Where faces
/// enclose a solid there is no floor inside, so hand a solid over whole, in one mesh.
struct TriangleMesh {
  std::span<const float> vertices{};           ///< Three numbers for each.
  std::span<const double> precise_vertices{};  ///< Instead of those.
  std::span<const std::uint32_t> indices{};    ///< Three for each triangle. If none, each three vertices are one.
  std::span<const Kind> kinds{};               ///< Optional: one for each triangle.
  Kind kind = 1;                               ///< Otherwise, of all of them. 0 is in the way, but is no floor.
  /// Applied to each vertex first: the top three rows of a matrix. One that mirrors does not turn faces inside out.
  std::array<double, 12> transform{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0};
  UpAxis up = UpAxis::y;
  bool flip_faces = false;  ///< For an engine that winds its faces the other way.
};

/// Heights at the corners of a regular grid. Each square is two triangles, parted from its first corner.
struct Heightfield {
  Position origin{};   ///< Of the first sample, if its height is 0.
  Vec2 spacing{1, 1};  ///< To the next sample of a row, and to the next row. Either may be negative.
  std::int32_t columns = 0;
  std::span<const float> heights{};       ///< Row by row.
  std::span<const Kind> kinds{};          ///< Optional: one for each square, row by row.
  Kind kind = 1;                          ///< Otherwise, of all of them.
  std::span<const std::uint8_t> holes{};  ///< Optional: for each square, 1 if it is left out.
};

/// An upright prism that gives its kind to the floors inside it. Of several, the last added holds.
struct ConvexVolume {
  std::span<const Vec2> outline{};  ///< Its corners in the game's units, either way round.
  double bottom = 0;
  double top = 0;
  Kind kind = 0;
};

/// What stands in some part of a world. It copies what it is given. A call with broken input adds nothing, and the
/// first such error also stays with the object, so that whatever takes it refuses it. Any number of threads may read
/// it.
class OVERLAND_API Geometry {
 public:
  Geometry();
  Geometry(Geometry&& other) noexcept;
  Geometry& operator=(Geometry&& other) noexcept;
  ~Geometry();

  Status add(const TriangleMesh& mesh);
  Status add(const Heightfield& heightfield);
  Status add(const ConvexVolume& volume);
  /// Adds as much of another as reaches into an area. It is quick, so a whole level can serve its own tiles.
  Status add(const Geometry& other, const WorldBox& area);
  void clear();

  /// Around all triangles; nothing if there are none.
  [[nodiscard]] std::optional<WorldBox> bounds() const;
  /// How many triangles were left out for having no area.
  [[nodiscard]] std::uint64_t degenerate_triangles() const;

 private:
  friend struct detail::Access;
  std::unique_ptr<detail::GeometryData> data_;
};

/// A world as geometry. It is read a tile at a time, so it may be far larger than memory.
struct GeometrySource {
  WorldBox bounds{};  ///< The area to bake.
  /// Adds at least all that reaches into an area, which is a tile of 256 by 256 cells and a margin, at any height.
  /// Calls may come from several threads at once.
  std::function<Status(const WorldBox& area, Geometry& geometry)> read{};
  GeometrySettings settings{};
  Placement placement{.cell_size = 0.25};
  Moves moves = Moves::eight;
  std::vector<KindInfo> kinds{};
  std::vector<Profile> profiles{};
};

/// What became of the geometry. A plain value.
struct GeometryReport {
  std::uint64_t tiles = 0;
  std::uint64_t tiles_baked = 0;  ///< Of those, the ones not reused.
  std::uint64_t walkable_cells = 0;
  std::vector<std::string> warnings{};  ///< Such as that almost nothing is walkable, with the likely cause.
  BakeReport file{};                    ///< From `bake_geometry`.
};

/// Writes a world file. With `update`, only the tiles whose geometry has changed are baked again. Any thread.
OVERLAND_API Result<GeometryReport> bake_geometry(const GeometrySource& source, const std::filesystem::path& file,
                                                  const BakeOptions& options = {});

/// The first half of that, for `World::create`, or to add links before `bake`. The terrain keeps its cells in bounded
/// memory and a temporary file. With `update`, it takes unchanged tiles from the world file `earlier`, if it can.
OVERLAND_API Result<Terrain> voxelize(const GeometrySource& source, const BakeOptions& options = {},
                                      GeometryReport* report = nullptr, const std::filesystem::path& earlier = {});

/// Adds to a batch the baking of an area from new geometry, on all floors, with the world's own settings. The commit
/// does the work, so `commit_async` does it in the background. The area may lie beyond the world's bounds, which then
/// grow. The ground within an agent's radius of it follows too. The geometry must cover its `surroundings`.
OVERLAND_API void rebake(Edits& edits, const WorldBox& area, Geometry geometry);

/// The area whose geometry can affect the ground of another, in a world that has geometry settings.
OVERLAND_API WorldBox surroundings(const WorldInfo& world, const WorldBox& area);

}  // namespace overland
