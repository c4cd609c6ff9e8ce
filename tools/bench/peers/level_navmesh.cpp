// Recast's pipeline, from triangles to a detail mesh, a tile at a time.
#include "tools/bench/peers/level_navmesh.hpp"

#include <cmath>
#include <memory>

#include "runtime/inspect/inspect.hpp"

namespace overland::tools {
namespace {

constexpr int tile_cells = 128;

int tiles_along(double length, double tile_side) {
  return std::max(static_cast<int>(std::ceil(length / tile_side)), 1);
}

}  // namespace

LevelNavmesh::LevelNavmesh(const GeometrySource& source)
    : bounds_(source.bounds), tile_side_(tile_cells * source.placement.cell_size) {
  init_tiles(mesh_, {bounds_.low.x, bounds_.low.y}, tile_side_,
             tiles_along(bounds_.high.x - bounds_.low.x, tile_side_) *
                 tiles_along(bounds_.high.y - bounds_.low.y, tile_side_));
}

void LevelNavmesh::build(const GeometrySource& source, const WorldBox& area) {
  const double radius = source.settings.shapes[0].radius;
  const auto first = [&](double from, double least) {
    return static_cast<int>(std::max(from - radius - least, 0.0) / tile_side_);
  };
  for (int y = first(area.low.y, bounds_.low.y);
       y < tiles_along(std::min(area.high.y + radius, bounds_.high.y) - bounds_.low.y, tile_side_); ++y)
    for (int x = first(area.low.x, bounds_.low.x);
         x < tiles_along(std::min(area.high.x + radius, bounds_.high.x) - bounds_.low.x, tile_side_); ++x)
      build_tile(source, x, y);
}

void LevelNavmesh::build_tile(const GeometrySource& source, int tile_x, int tile_y) {
  if (const dtTileRef old = mesh_.getTileRefAt(tile_x, tile_y, 0)) mesh_.removeTile(old, nullptr, nullptr);
  const AgentShape& agent = source.settings.shapes[0];
  const auto cell = static_cast<float>(source.placement.cell_size);
  const auto voxel = static_cast<float>(source.settings.cell_height);
  const auto radius = static_cast<int>(std::ceil(agent.radius / cell));
  const auto height = static_cast<int>(std::lround(agent.height / voxel));
  const auto climb = static_cast<int>(std::lround(agent.step / voxel));
  const int border = radius + 3;
  const int side = tile_cells + 2 * border;
  const Position corner{bounds_.low.x + tile_x * tile_side_ - border * double{cell},
                        bounds_.low.y + tile_y * tile_side_ - border * double{cell}};
  const WorldBox window{corner, {corner.x + side * double{cell}, corner.y + side * double{cell}}};

  Geometry geometry;
  detail::require(source.read(window, geometry));
  std::vector<float> vertices;
  std::vector<int> indices;
  detail::data_of(geometry).for_each_in(window, [&](const detail::Triangle& triangle) {
    for (const Position& vertex : {triangle.corners[0], triangle.corners[2], triangle.corners[1]}) {
      indices.push_back(static_cast<int>(indices.size()));
      for (const double axis : {vertex.x, vertex.height, vertex.y}) vertices.push_back(static_cast<float>(axis));
    }
  });
  if (indices.empty()) return;
  const auto count = static_cast<int>(indices.size());
  std::array<float, 3> low{};
  std::array<float, 3> high{};
  rcCalcBounds(vertices.data(), count, low.data(), high.data());
  low = {static_cast<float>(window.low.x), std::floor(low[1] / voxel) * voxel, static_cast<float>(window.low.y)};
  high = {static_cast<float>(window.high.x), high[1] + 1, static_cast<float>(window.high.y)};

  rcContext context(false);
  rcHeightfield voxels;
  std::vector<unsigned char> areas(indices.size() / 3);
  rcMarkWalkableTriangles(&context, static_cast<float>(agent.slope), vertices.data(), count, indices.data(), count / 3,
                          areas.data());
  check_step(rcCreateHeightfield(&context, voxels, side, side, low.data(), high.data(), cell, voxel) &&
                 rcRasterizeTriangles(&context, vertices.data(), count, indices.data(), areas.data(), count / 3, voxels,
                                      climb),
             "voxels");
  rcFilterLowHangingWalkableObstacles(&context, climb, voxels);
  rcFilterLedgeSpans(&context, height, climb, voxels);
  rcFilterWalkableLowHeightSpans(&context, height, voxels);
  rcCompactHeightfield field;
  rcContourSet contours;
  check_step(rcBuildCompactHeightfield(&context, height, climb, voxels, field) &&
                 rcErodeWalkableArea(&context, radius, field) && rcBuildDistanceField(&context, field) &&
                 rcBuildRegions(&context, field, border, 8 * 8, 20 * 20) &&
                 rcBuildContours(&context, field, 1.3F, static_cast<int>(12 / cell), contours),
             "contours");
  if (contours.nconts == 0) return;
  rcPolyMesh polygons;
  const std::unique_ptr<rcPolyMeshDetail, decltype(&rcFreePolyMeshDetail)> heights(rcAllocPolyMeshDetail(),
                                                                                   rcFreePolyMeshDetail);
  check_step(rcBuildPolyMesh(&context, contours, DT_VERTS_PER_POLYGON, polygons) &&
                 rcBuildPolyMeshDetail(&context, polygons, field, 6 * cell, voxel, *heights),
             "polygons");

  dtNavMeshCreateParams tile{};
  tile.detailMeshes = heights->meshes;
  tile.detailVerts = heights->verts;
  tile.detailVertsCount = heights->nverts;
  tile.detailTris = heights->tris;
  tile.detailTriCount = heights->ntris;
  tile.tileX = tile_x;
  tile.tileY = tile_y;
  tile.walkableHeight = static_cast<float>(agent.height);
  tile.walkableRadius = static_cast<float>(agent.radius);
  tile.walkableClimb = static_cast<float>(agent.step);
  tile.cs = cell;
  tile.ch = voxel;
  add_tile(mesh_, polygons, tile);
}

}  // namespace overland::tools
