// Imports level geometry as layers, with heights, and seams where a floor passes from one layer to another.
#include <algorithm>
#include <memory>

#include "tools/import/limits.hpp"
#include "tools/import/mesh/surface.hpp"
#include "tools/import/raster.hpp"
#include "tools/import/refusal.hpp"

namespace overland::tools {
namespace {

using mesh::Foothold;
using mesh::Surface;

// Layer 0 covers the whole mesh, and each other layer its own footholds.
std::vector<Rect> areas_of(const Surface& surface, int layers) {
  std::vector<Rect> areas(layers);
  surface.each([&](std::int32_t x, std::int32_t y, std::int32_t number) {
    const std::int32_t layer = surface.footholds[number].layer;
    Rect& area = areas[layer];
    if (area.empty()) area = {x, y, 1, 1, layer};
    const std::int32_t left = std::min(area.x, x);
    area = {left, area.y, std::max(area.x + area.width, x + 1) - left, y + 1 - area.y, layer};
  });
  areas[0] = {0, 0, surface.width, surface.height};
  return areas;
}

// One for each edge.
std::vector<Seam> seams_of(const Surface& surface, const Location& place) {
  std::vector<Seam> seams;
  surface.each([&](std::int32_t x, std::int32_t y, std::int32_t number) {
    const Foothold& from = surface.footholds[number];
    for (const auto& [next, edge] : {std::pair(from.east, CellEdge::east), std::pair(from.south, CellEdge::south)}) {
      if (next == mesh::no_foothold || surface.footholds[next].layer == from.layer) continue;
      seams.push_back({{x, y, from.layer}, edge, 1, surface.footholds[next].layer});
      place.check_limit(std::ssize(seams), limits::mesh_seam_edges, "edges between layers");
    }
  });
  return seams;
}

// Reads `value_of(foothold)`, and `missing` where the layer has none.
template <class Value, class ValueOf>
RectReader<Value> reader_of(const std::shared_ptr<const Surface>& surface, Value missing, ValueOf value_of) {
  return [=](const Rect& rect, std::span<Value> out) {
    std::ranges::fill(out, missing);
    const Rect inside = overlap(rect, {0, 0, surface->width, surface->height});
    for (std::int32_t y = inside.y; y < inside.y + inside.height; ++y) {
      for (std::int32_t x = inside.x; x < inside.x + inside.width; ++x) {
        for (auto [number, end] = surface->column(x, y); number < end; ++number) {
          const Foothold& foothold = surface->footholds[number];
          if (foothold.kind == 0 || foothold.layer != rect.layer) continue;
          out[static_cast<std::size_t>(y - rect.y) * rect.width + (x - rect.x)] = value_of(foothold);
        }
      }
    }
    return Status{};
  };
}

}  // namespace

Terrain import_mesh(const Source& source) {
  const Location place{source.file};
  const auto surface = std::make_shared<Surface>(mesh::find_surface(mesh::read_obj(source), source));
  mesh::drop_small_regions(*surface, source.options.mesh.min_region_area / (surface->cell_size * surface->cell_size));
  if (std::ranges::all_of(surface->footholds, [](const Foothold& foothold) { return foothold.kind == 0; })) {
    place.refuse("no floor is level and wide enough for the agent; check the units, --up, and that floors face upward");
  }
  const int layers = mesh::assign_layers(*surface);
  if (layers == 0) place.check_limit(layer_limit + 1, layer_limit, "layers");

  const mesh::Point corner = surface->corner;
  const auto height_at = [base = corner[1], step = surface->cell_height](int level) {
    return static_cast<float>(base + level * step);
  };
  const bool z_up = source.options.mesh.up == UpAxis::z;
  return {.areas = areas_of(*surface, layers),
          .read = reader_of<Kind>(surface, 0, [](const Foothold& foothold) { return foothold.kind; }),
          .read_heights = reader_of<float>(surface, height_at(1),
                                           [=](const Foothold& foothold) { return height_at(foothold.level); }),
          .placement = {{corner[0], z_up ? -corner[2] : corner[2]}, surface->cell_size, z_up},
          .seams = seams_of(*surface, place)};
}

}  // namespace overland::tools
