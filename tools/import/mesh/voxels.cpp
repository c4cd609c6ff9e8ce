// Runs Recast's voxelizer and filters, within limits that it does not check itself.
#include <Recast.h>

#include <algorithm>
#include <cmath>
#include <memory>

#include "tools/import/limits.hpp"
#include "tools/import/mesh/surface.hpp"
#include "tools/import/refusal.hpp"

namespace overland::tools::mesh {
namespace {

constexpr double usual_cell_size = 0.25;
constexpr double slack = 1e-6;  // So that 0.4 / 0.1 counts as 4, whichever way it is rounded.
// Recast rounds a surface up to the next voxel. From just under a whole voxel, one on a boundary keeps its height.
constexpr double lift = 0.99;

// Recast fails only for want of memory.
void require_memory(bool succeeded) {
  if (!succeeded) throw std::bad_alloc();
}

class Voxelizer {
 public:
  Voxelizer(const Mesh& mesh, const Source& source) : mesh_(mesh), options_(source.options), place_{source.file} {
    const MeshOptions& agent = options_.mesh;
    surface_.cell_size = options_.cell_size.value_or(usual_cell_size);
    surface_.cell_height = agent.cell_height;
    headroom_ = voxels(std::ceil(agent.agent_height / agent.cell_height - slack), 255, "agent height", "--cell-height");
    climb_ = voxels(std::floor(agent.step_height / agent.cell_height + slack), 255, "step height", "--cell-height");
    radius_ = voxels(std::ceil(agent.agent_radius / surface_.cell_size - slack), 127, "agent radius", "--cell-size");
    if (climb_ >= headroom_) refuse_option("the step height must be less than the agent height");
    measure();
  }

  Surface run() && {
    auto solid = std::make_unique<rcHeightfield>();
    const float low[3]{};
    const float high[3]{static_cast<float>(surface_.width), RC_SPAN_MAX_HEIGHT, static_cast<float>(surface_.height)};
    require_memory(rcCreateHeightfield(&context_, *solid, surface_.width, surface_.height, low, high, 1, 1));
    rasterize(*solid);
    // Recast's ledge filter is left out: it cuts slopes below the limit, and erosion keeps agents from drops anyway.
    rcFilterLowHangingWalkableObstacles(&context_, climb_, *solid);
    rcFilterWalkableLowHeightSpans(&context_, headroom_, *solid);
    rcCompactHeightfield open;
    require_memory(rcBuildCompactHeightfield(&context_, headroom_, climb_, *solid, open));
    solid.reset();
    require_memory(rcErodeWalkableArea(&context_, radius_, open));
    collect(open);
    return std::move(surface_);
  }

 private:
  static int voxels(double count, int most, const std::string& what, const std::string& remedy) {
    if (count > most) refuse_option("the " + what + " is over " + std::to_string(most) + " voxels; raise " + remedy);
    return static_cast<int>(count);
  }

  void measure() {
    Point low = mesh_.points[mesh_.triangles[0].corners[0]];
    Point high = low;
    for (const Triangle& triangle : mesh_.triangles) {
      for (const std::int32_t corner : triangle.corners) {
        for (int axis = 0; axis < 3; ++axis) {
          low[axis] = std::min(low[axis], mesh_.points[corner][axis]);
          high[axis] = std::max(high[axis], mesh_.points[corner][axis]);
        }
      }
    }
    const auto cells = [&](int axis) {
      return std::max(1.0, std::ceil((high[axis] - low[axis]) / surface_.cell_size - slack));
    };
    if (cells(0) * cells(2) > limits::mesh_columns || std::max(cells(0), cells(2)) > limits::side) {
      place_.refuse("the mesh is " + size_text(std::llround(cells(0)), std::llround(cells(2))) +
                        " cells, over the limit of " + std::to_string(limits::mesh_columns) + "; raise --cell-size",
                    ErrorCode::over_limit);
    }
    if ((high[1] - low[1]) / surface_.cell_height > RC_SPAN_MAX_HEIGHT - 2) {
      place_.refuse("the mesh is taller than the limit of " + std::to_string(RC_SPAN_MAX_HEIGHT - 2) +
                        " voxels; raise --cell-height",
                    ErrorCode::over_limit);
    }
    surface_.width = static_cast<std::int32_t>(cells(0));
    surface_.height = static_cast<std::int32_t>(cells(2));
    surface_.corner = {low[0], low[1] - surface_.cell_height, low[2]};
    low_ = low;
  }

  [[nodiscard]] std::array<float, 3> in_voxels(const Point& point) const {
    return {static_cast<float>((point[0] - low_[0]) / surface_.cell_size),
            static_cast<float>((point[1] - low_[1]) / surface_.cell_height + lift),
            static_cast<float>((point[2] - low_[2]) / surface_.cell_size)};
  }

  // About how many columns the triangle touches.
  [[nodiscard]] std::int64_t work_for(const Triangle& triangle) const {
    const auto [a, b, c] = corners_of(triangle);
    const double area = std::abs((b[0] - a[0]) * (c[2] - a[2]) - (c[0] - a[0]) * (b[2] - a[2])) / 2;
    const auto extent = [](float one, float two, float three) {
      return std::max({one, two, three}) - std::min({one, two, three});
    };
    return std::llround(1 + area + extent(a[0], b[0], c[0]) + extent(a[2], b[2], c[2]));
  }

  [[nodiscard]] std::array<std::array<float, 3>, 3> corners_of(const Triangle& triangle) const {
    const auto& [a, b, c] = triangle.corners;
    return {in_voxels(mesh_.points[a]), in_voxels(mesh_.points[b]), in_voxels(mesh_.points[c])};
  }

  // Recast's area for the triangle: none unless it faces up, is level enough, and is not of a blocked material.
  unsigned char area_of(const Triangle& triangle) {
    std::array<float, 9> corners{};
    for (int i = 0; i < 9; ++i) {
      const double offset = mesh_.points[triangle.corners[i / 3]][i % 3] - mesh_.points[triangle.corners[0]][i % 3];
      corners[i] = static_cast<float>(offset / surface_.cell_size);
    }
    constexpr int order[3]{0, 1, 2};
    constexpr double tolerance = 0.05;  // Degrees. Recast's test is strict, and a slope right at the limit is walkable.
    unsigned char area = RC_NULL_AREA;
    rcMarkWalkableTriangles(&context_, static_cast<float>(std::min(options_.max_slope + tolerance, 89.99)),
                            corners.data(), 3, order, 1, &area);
    if (area == RC_NULL_AREA || triangle.kind == 0) return RC_NULL_AREA;
    return static_cast<unsigned char>(std::ranges::find(kinds_, triangle.kind) - kinds_.begin());
  }

  void rasterize(rcHeightfield& solid) {
    std::int64_t total = 0;
    std::array<bool, 256> used{true};
    for (const Triangle& triangle : mesh_.triangles) {
      total += work_for(triangle);
      used[triangle.kind] = true;
    }
    place_.check_limit(total, limits::mesh_work, "cells under all triangles together; raise --cell-size");
    // Where surfaces coincide, Recast keeps the higher area, and so the higher kind.
    for (int kind = 0; kind < 256; ++kind) {
      if (used[kind]) kinds_.push_back(static_cast<Kind>(kind));
    }
    place_.check_limit(std::ssize(kinds_) - 1, RC_WALKABLE_AREA, "kinds in a mesh");

    std::int64_t until_check = 1 << 18;
    for (const Triangle& triangle : mesh_.triangles) {
      const auto [a, b, c] = corners_of(triangle);
      require_memory(rcRasterizeTriangle(&context_, a.data(), b.data(), c.data(), area_of(triangle), solid, climb_));
      if ((until_check -= work_for(triangle)) < 0) until_check = (1 << 18) + check_spans(solid);
    }
    check_spans(solid);
  }

  // Returns the work that the check took.
  std::int64_t check_spans(const rcHeightfield& solid) const {
    const std::int64_t columns = std::int64_t{solid.width} * solid.height;
    std::int64_t spans = 0;
    for (std::int64_t column = 0; column < columns; ++column) {
      const std::int64_t before = spans;
      for (const rcSpan* span = solid.spans[column]; span != nullptr; span = span->next) ++spans;
      if (spans - before > 255) place_.check_limit(spans - before, 255, "surfaces above one another");
    }
    place_.check_limit(spans, limits::mesh_spans, "cells of surface; raise --cell-size");
    return columns + spans;
  }

  // Keeps Recast's numbering, with kind 0 for what erosion removed.
  void collect(const rcCompactHeightfield& open) {
    constexpr int east = 2;
    constexpr int south = 1;
    surface_.footholds.reserve(open.spanCount);
    surface_.starts.reserve(static_cast<std::size_t>(open.width) * open.height + 1);
    for (int column = 0; column < open.width * open.height; ++column) {
      const rcCompactCell& cell = open.cells[column];
      if (cell.count > limits::mesh_floors)
        place_.check_limit(cell.count, limits::mesh_floors, "floors above one another");
      surface_.starts.push_back(static_cast<std::int32_t>(surface_.footholds.size()));
      for (int number = cell.index, end = number + cell.count; number < end; ++number) {
        const auto step_to = [&](int direction, int next_column) -> std::int32_t {
          const int connection = rcGetCon(open.spans[number], direction);
          if (connection == RC_NOT_CONNECTED) return no_foothold;
          const int next = static_cast<int>(open.cells[next_column].index) + connection;
          return open.areas[next] == RC_NULL_AREA ? no_foothold : next;
        };
        surface_.footholds.push_back({step_to(east, column + 1), step_to(south, column + open.width),
                                      open.spans[number].y, kinds_[open.areas[number]]});
      }
    }
    surface_.starts.push_back(static_cast<std::int32_t>(surface_.footholds.size()));
  }

  const Mesh& mesh_;
  const ImportOptions& options_;
  Location place_;
  rcContext context_{false};
  int headroom_ = 0;
  int climb_ = 0;
  int radius_ = 0;
  Point low_{};
  std::vector<Kind> kinds_;  // By Recast's area.
  Surface surface_;
};

}  // namespace

Surface find_surface(const Mesh& mesh, const Source& source) { return Voxelizer(mesh, source).run(); }

}  // namespace overland::tools::mesh
