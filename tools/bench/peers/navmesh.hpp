// A grid as a tiled Detour navmesh, built by Recast.
#pragma once
#include <DetourNavMesh.h>
#include <DetourNavMeshBuilder.h>
#include <DetourNavMeshQuery.h>
#include <Recast.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "tools/bench/peers/cost_grid.hpp"

namespace overland::tools {

struct NavmeshOptions {
  int tile_side = 64;  // in cells
  // How far, in cells, an outline may stray from the walls. Below 0.4 it follows them exactly; Recast's demo uses 1.3.
  float outline_error = 0.1F;
};

// Detour's point for the centre of a cell: one unit a cell, with `y` as the third axis.
constexpr std::array<float, 3> detour_point(Cell cell) {
  return {static_cast<float>(cell.x) + 0.5F, 0, static_cast<float>(cell.y) + 0.5F};
}

// One voxel a cell and no erosion, so that the mesh covers the passable cells. Each cost is an area of its own; beyond
// Detour's 63, neighbouring costs share one. The grid must outlive it. Throws a Failure if Detour cannot hold the map.
class Navmesh {
 public:
  explicit Navmesh(const CostGrid& grid, const NavmeshOptions& options = {});

  // Rebuilds the tile that holds a cell, after the cell was blocked or given a cost that the grid already had.
  void rebuild_tile(Cell cell);

  [[nodiscard]] dtNavMesh& mesh() { return mesh_; }
  [[nodiscard]] const dtNavMesh& mesh() const { return mesh_; }
  // Holds the cost of each area.
  [[nodiscard]] const dtQueryFilter& filter() const { return filter_; }
  [[nodiscard]] std::size_t data_bytes() const;

 private:
  void assign_areas();
  void build_tile(int tile_x, int tile_y);

  const CostGrid* grid_;
  NavmeshOptions options_;
  std::array<std::uint8_t, 256> areas_{};  // by cost
  dtQueryFilter filter_;
  dtNavMesh mesh_;
};

// Throws a Failure that names the step, unless it succeeded.
void check_step(bool succeeded, const std::string& step);
// Sets a navmesh up for so many square tiles.
void init_tiles(dtNavMesh& mesh, Vec2 corner, double tile_side, int tiles);
// `tile` says where it goes, and holds the agent's measures and any detail mesh.
void add_tile(dtNavMesh& mesh, rcPolyMesh& polygons, dtNavMeshCreateParams tile);
// Of all tiles, as they would be stored.
std::size_t data_bytes_of(const dtNavMesh& mesh);

enum class DetourOutcome : std::uint8_t { found, partial, failed };

// Full paths on a navmesh, with the largest node pool that Detour allows.
class DetourSearch {
 public:
  explicit DetourSearch(const Navmesh& navmesh) : DetourSearch(navmesh.mesh(), navmesh.filter()) {}
  DetourSearch(const dtNavMesh& mesh, const dtQueryFilter& filter);

  // Finds the polygons of the two ends, the corridor, and then its corners, which replace `points`.
  DetourOutcome find(Cell start, Cell goal, std::vector<Vec2>& points) {
    return find_between(detour_point(start), detour_point(goal), points);
  }
  DetourOutcome find_between(const std::array<float, 3>& start, const std::array<float, 3>& goal,
                             std::vector<Vec2>& points);

 private:
  const dtQueryFilter* filter_;
  dtNavMeshQuery query_;
  std::vector<dtPolyRef> corridor_;
  std::vector<float> corners_;
};

}  // namespace overland::tools
