// Level geometry as a tiled Detour navmesh, built as Recast's demo builds one.
#pragma once
#include <overland/geometry.hpp>

#include "tools/bench/peers/navmesh.hpp"

namespace overland::tools {

// For the source's first agent, with its sizes of cell. The source's placement must not have y up.
class LevelNavmesh {
 public:
  explicit LevelNavmesh(const GeometrySource& source);

  // Builds each tile whose ground the geometry of an area can affect. Throws a Failure.
  void build(const GeometrySource& source, const WorldBox& area);
  [[nodiscard]] const dtNavMesh& mesh() const { return mesh_; }

 private:
  void build_tile(const GeometrySource& source, int tile_x, int tile_y);

  WorldBox bounds_;
  double tile_side_;
  dtNavMesh mesh_;
};

}  // namespace overland::tools
