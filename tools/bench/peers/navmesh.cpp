// Runs Recast's pipeline on each tile of a grid, and Detour's queries on the result.
#include "tools/bench/peers/navmesh.hpp"

#include <DetourNavMeshBuilder.h>
#include <Recast.h>

#include <algorithm>
#include <bit>
#include <string>

#include "runtime/inspect/inspect.hpp"

namespace overland::tools {
namespace {

constexpr int border = 3;           // cells around a tile that Recast reads, as its demo has for a radius of 0
constexpr int agent_height = 3;     // the least that Recast accepts
constexpr int merged_region = 20;   // in cells: with less, corridors break; with more, bakes are slow
constexpr int reference_bits = 22;  // of a polygon's 32-bit reference, for its tile and its index there
constexpr int node_limit = 65535;

void check(bool succeeded, const std::string& step) {
  if (!succeeded) throw detail::Failure(ErrorCode::over_limit, "the navmesh cannot be built: " + step);
}

// `area` includes the border. The cells go in as spans, so Recast has no triangles to rasterize.
void build_polygons(const CostGrid& grid, const std::array<std::uint8_t, 256>& areas, const Rect& area,
                    float outline_error, rcPolyMesh& polygons) {
  rcContext context(false);
  const std::array<float, 3> low{static_cast<float>(area.x), -1, static_cast<float>(area.y)};
  const std::array<float, 3> high{static_cast<float>(area.x + area.width), 1, static_cast<float>(area.y + area.height)};
  rcHeightfield voxels;
  check(rcCreateHeightfield(&context, voxels, area.width, area.height, low.data(), high.data(), 1, 1), "heightfield");
  bool spans_added = true;
  for (int y = 0; y < area.height; ++y) {
    for (int x = 0; x < area.width; ++x) {
      const std::uint8_t cost = grid.cost({area.x + x, area.y + y});
      if (cost != blocked) spans_added &= rcAddSpan(&context, voxels, x, y, 0, 1, areas[cost], 1);
    }
  }
  check(spans_added, "spans");
  if (rcGetHeightFieldSpanCount(&context, voxels) == 0) return;

  rcCompactHeightfield field;
  rcContourSet contours;
  check(rcBuildCompactHeightfield(&context, agent_height, 1, voxels, field), "compact heightfield");
  // Watershed regions give no faster queries here, bake more slowly, and lose narrow passages.
  check(rcBuildRegionsMonotone(&context, field, border, 0, merged_region), "regions");
  check(rcBuildContours(&context, field, outline_error, 0, contours), "contours");
  if (contours.nconts > 0) check(rcBuildPolyMesh(&context, contours, DT_VERTS_PER_POLYGON, polygons), "polygons");
}

}  // namespace

Navmesh::Navmesh(const CostGrid& grid, const NavmeshOptions& options) : grid_(&grid), options_(options) {
  const int across = (grid.bounds.width + options.tile_side - 1) / options.tile_side;
  const int down = (grid.bounds.height + options.tile_side - 1) / options.tile_side;
  dtNavMeshParams parameters{};
  parameters.orig[0] = static_cast<float>(grid.bounds.x);
  parameters.orig[2] = static_cast<float>(grid.bounds.y);
  parameters.tileWidth = parameters.tileHeight = static_cast<float>(options.tile_side);
  parameters.maxTiles = static_cast<int>(std::bit_ceil(static_cast<unsigned>(across * down)));
  parameters.maxPolys = (1 << reference_bits) / parameters.maxTiles;
  check(parameters.maxPolys > 0 && dtStatusSucceed(mesh_.init(&parameters)), "too many tiles");
  assign_areas();
  for (int y = 0; y < down; ++y) {
    for (int x = 0; x < across; ++x) build_tile(x, y);
  }
}

void Navmesh::assign_areas() {
  const std::vector<std::uint8_t> costs = distinct_costs(*grid_);
  const std::size_t area_count = std::min<std::size_t>(costs.size(), RC_WALKABLE_AREA);
  for (std::size_t rank = 0; rank < costs.size(); ++rank) {
    const auto area = static_cast<std::uint8_t>(1 + rank * area_count / costs.size());
    areas_[costs[rank]] = area;
    // Detour's heuristic is the plain distance, so it is tightest when the cheapest ground costs 1.
    filter_.setAreaCost(area, static_cast<float>(costs[rank]) / static_cast<float>(costs.front()));
  }
}

void Navmesh::build_tile(int tile_x, int tile_y) {
  const int side = options_.tile_side;
  const Rect area{grid_->bounds.x + tile_x * side - border, grid_->bounds.y + tile_y * side - border, side + 2 * border,
                  side + 2 * border};
  rcPolyMesh polygons;
  build_polygons(*grid_, areas_, area, options_.outline_error, polygons);
  if (polygons.npolys == 0) return;
  check(polygons.npolys <= mesh_.getParams()->maxPolys, "more polygons than 32-bit references can name");
  std::fill_n(polygons.flags, polygons.npolys, 1);

  // The ground is flat, so it needs no detail mesh.
  dtNavMeshCreateParams tile{};
  tile.verts = polygons.verts;
  tile.vertCount = polygons.nverts;
  tile.polys = polygons.polys;
  tile.polyFlags = polygons.flags;
  tile.polyAreas = polygons.areas;
  tile.polyCount = polygons.npolys;
  tile.nvp = polygons.nvp;
  tile.tileX = tile_x;
  tile.tileY = tile_y;
  rcVcopy(tile.bmin, polygons.bmin);
  rcVcopy(tile.bmax, polygons.bmax);
  tile.walkableHeight = agent_height;
  tile.walkableClimb = tile.cs = tile.ch = 1;
  tile.buildBvTree = true;
  unsigned char* data = nullptr;
  int size = 0;
  check(dtCreateNavMeshData(&tile, &data, &size), "tile data");
  const bool added = dtStatusSucceed(mesh_.addTile(data, size, DT_TILE_FREE_DATA, 0, nullptr));
  if (!added) dtFree(data);
  check(added, "adding a tile");
}

void Navmesh::rebuild_tile(Cell cell) {
  const int tile_x = (cell.x - grid_->bounds.x) / options_.tile_side;
  const int tile_y = (cell.y - grid_->bounds.y) / options_.tile_side;
  if (const dtTileRef old = mesh_.getTileRefAt(tile_x, tile_y, 0)) mesh_.removeTile(old, nullptr, nullptr);
  build_tile(tile_x, tile_y);
}

std::size_t Navmesh::data_bytes() const {
  std::size_t bytes = 0;
  for (int i = 0; i < mesh_.getMaxTiles(); ++i) bytes += static_cast<std::size_t>(mesh_.getTile(i)->dataSize);
  return bytes;
}

DetourSearch::DetourSearch(const Navmesh& navmesh)
    : navmesh_(&navmesh), corridor_(node_limit), corners_(std::size_t{3} * node_limit) {
  check(dtStatusSucceed(query_.init(&navmesh.mesh(), node_limit)), "the node pool");
}

DetourOutcome DetourSearch::find(Cell start, Cell goal, std::vector<Vec2>& points) {
  points.clear();
  const dtQueryFilter* filter = &navmesh_->filter();
  // A simplified outline can leave a cell's centre just outside the mesh.
  constexpr std::array<float, 3> reach{2, 2, 2};
  std::array<float, 3> from{};
  std::array<float, 3> to{};
  dtPolyRef first = 0;
  dtPolyRef last = 0;
  query_.findNearestPoly(detour_point(start).data(), reach.data(), filter, &first, from.data());
  query_.findNearestPoly(detour_point(goal).data(), reach.data(), filter, &last, to.data());
  if (first == 0 || last == 0) return DetourOutcome::failed;

  int polygons = 0;
  int corners = 0;
  if (dtStatusFailed(
          query_.findPath(first, last, from.data(), to.data(), filter, corridor_.data(), &polygons, node_limit)) ||
      dtStatusFailed(query_.findStraightPath(from.data(), to.data(), corridor_.data(), polygons, corners_.data(),
                                             nullptr, nullptr, &corners, node_limit))) {
    return DetourOutcome::failed;
  }
  for (std::size_t i = 0; i < static_cast<std::size_t>(corners); ++i) {
    points.push_back({corners_[3 * i], corners_[3 * i + 2]});
  }
  return corridor_[static_cast<std::size_t>(polygons) - 1] == last ? DetourOutcome::found : DetourOutcome::partial;
}

}  // namespace overland::tools
