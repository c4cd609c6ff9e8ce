// Runs Recast's pipeline on each tile of a grid, and Detour's queries on the result.
#include "tools/bench/peers/navmesh.hpp"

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

// `area` includes the border. The cells go in as spans, so Recast has no triangles to rasterize.
void build_polygons(const CostGrid& grid, const std::array<std::uint8_t, 256>& areas, const Rect& area,
                    float outline_error, rcPolyMesh& polygons) {
  rcContext context(false);
  const std::array<float, 3> low{static_cast<float>(area.x), -1, static_cast<float>(area.y)};
  const std::array<float, 3> high{static_cast<float>(area.x + area.width), 1, static_cast<float>(area.y + area.height)};
  rcHeightfield voxels;
  check_step(rcCreateHeightfield(&context, voxels, area.width, area.height, low.data(), high.data(), 1, 1),
             "heightfield");
  bool spans_added = true;
  for (int y = 0; y < area.height; ++y) {
    for (int x = 0; x < area.width; ++x) {
      const std::uint8_t cost = grid.cost({area.x + x, area.y + y});
      if (cost != blocked) spans_added &= rcAddSpan(&context, voxels, x, y, 0, 1, areas[cost], 1);
    }
  }
  check_step(spans_added, "spans");
  if (rcGetHeightFieldSpanCount(&context, voxels) == 0) return;

  rcCompactHeightfield field;
  rcContourSet contours;
  check_step(rcBuildCompactHeightfield(&context, agent_height, 1, voxels, field), "compact heightfield");
  // Watershed regions give no faster queries here, bake more slowly, and lose narrow passages.
  check_step(rcBuildRegionsMonotone(&context, field, border, 0, merged_region), "regions");
  check_step(rcBuildContours(&context, field, outline_error, 0, contours), "contours");
  if (contours.nconts > 0) check_step(rcBuildPolyMesh(&context, contours, DT_VERTS_PER_POLYGON, polygons), "polygons");
}

}  // namespace

Navmesh::Navmesh(const CostGrid& grid, const NavmeshOptions& options) : grid_(&grid), options_(options) {
  const int across = (grid.bounds.width + options.tile_side - 1) / options.tile_side;
  const int down = (grid.bounds.height + options.tile_side - 1) / options.tile_side;
  init_tiles(mesh_, {1.0 * grid.bounds.x, 1.0 * grid.bounds.y}, options.tile_side, across * down);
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
  // The ground is flat, so it needs no detail mesh.
  dtNavMeshCreateParams tile{};
  tile.tileX = tile_x;
  tile.tileY = tile_y;
  tile.walkableHeight = agent_height;
  tile.walkableClimb = tile.cs = tile.ch = 1;
  add_tile(mesh_, polygons, tile);
}

void Navmesh::rebuild_tile(Cell cell) {
  const int tile_x = (cell.x - grid_->bounds.x) / options_.tile_side;
  const int tile_y = (cell.y - grid_->bounds.y) / options_.tile_side;
  if (const dtTileRef old = mesh_.getTileRefAt(tile_x, tile_y, 0)) mesh_.removeTile(old, nullptr, nullptr);
  build_tile(tile_x, tile_y);
}

std::size_t Navmesh::data_bytes() const { return data_bytes_of(mesh_); }

void check_step(bool succeeded, const std::string& step) {
  if (!succeeded) throw detail::Failure(ErrorCode::over_limit, "the navmesh cannot be built: " + step);
}

void init_tiles(dtNavMesh& mesh, Vec2 corner, double tile_side, int tiles) {
  dtNavMeshParams parameters{};
  parameters.orig[0] = static_cast<float>(corner.x);
  parameters.orig[2] = static_cast<float>(corner.y);
  parameters.tileWidth = parameters.tileHeight = static_cast<float>(tile_side);
  parameters.maxTiles = static_cast<int>(std::bit_ceil(static_cast<unsigned>(tiles)));
  parameters.maxPolys = (1 << reference_bits) / parameters.maxTiles;
  check_step(parameters.maxPolys > 0 && dtStatusSucceed(mesh.init(&parameters)), "too many tiles");
}

void add_tile(dtNavMesh& mesh, rcPolyMesh& polygons, dtNavMeshCreateParams tile) {
  if (polygons.npolys == 0) return;
  check_step(polygons.npolys <= mesh.getParams()->maxPolys, "more polygons than 32-bit references can name");
  std::fill_n(polygons.flags, polygons.npolys, 1);
  tile.verts = polygons.verts;
  tile.vertCount = polygons.nverts;
  tile.polys = polygons.polys;
  tile.polyFlags = polygons.flags;
  tile.polyAreas = polygons.areas;
  tile.polyCount = polygons.npolys;
  tile.nvp = polygons.nvp;
  rcVcopy(tile.bmin, polygons.bmin);
  rcVcopy(tile.bmax, polygons.bmax);
  tile.buildBvTree = true;
  unsigned char* data = nullptr;
  int size = 0;
  check_step(dtCreateNavMeshData(&tile, &data, &size), "tile data");
  const bool added = dtStatusSucceed(mesh.addTile(data, size, DT_TILE_FREE_DATA, 0, nullptr));
  if (!added) dtFree(data);
  check_step(added, "adding a tile");
}

std::size_t data_bytes_of(const dtNavMesh& mesh) {
  std::size_t bytes = 0;
  for (int i = 0; i < mesh.getMaxTiles(); ++i) bytes += static_cast<std::size_t>(mesh.getTile(i)->dataSize);
  return bytes;
}

DetourSearch::DetourSearch(const dtNavMesh& mesh, const dtQueryFilter& filter)
    : filter_(&filter), corridor_(node_limit), corners_(std::size_t{3} * node_limit) {
  check_step(dtStatusSucceed(query_.init(&mesh, node_limit)), "the node pool");
}

DetourOutcome DetourSearch::find_between(const std::array<float, 3>& start, const std::array<float, 3>& goal,
                                         std::vector<Vec2>& points) {
  points.clear();
  // A simplified outline can leave a cell's centre just outside the mesh.
  constexpr std::array<float, 3> reach{2, 2, 2};
  std::array<float, 3> from{};
  std::array<float, 3> to{};
  dtPolyRef first = 0;
  dtPolyRef last = 0;
  query_.findNearestPoly(start.data(), reach.data(), filter_, &first, from.data());
  query_.findNearestPoly(goal.data(), reach.data(), filter_, &last, to.data());
  if (first == 0 || last == 0) return DetourOutcome::failed;

  int polygons = 0;
  int corners = 0;
  if (dtStatusFailed(
          query_.findPath(first, last, from.data(), to.data(), filter_, corridor_.data(), &polygons, node_limit)) ||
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
