// Choosing what a picture shows, and drawing its maps.
#include "tools/picture/picture.hpp"

#include <set>

#include "runtime/inspect/inspect.hpp"
#include "tools/picture/layout.hpp"
#include "tools/picture/oblique.hpp"
#include "tools/picture/terrain_picture.hpp"

namespace overland::tools {
namespace {

constexpr int usual_side = 1024;
constexpr int usual_side_of_several = 1600;
constexpr std::size_t most_layers = 16;

[[noreturn]] void cannot_draw(const std::string& cause) {
  throw detail::Failure(ErrorCode::invalid_argument, "there is nothing to draw: " + cause);
}

// Every cell of the world at which a route turns or was asked to end.
std::vector<Cell> landmarks(std::span<const Panel> panels, const WorldInfo& info) {
  std::vector<Cell> cells;
  for (const Panel& panel : panels) {
    for (const Route& route : panel.routes) {
      cells.push_back(route.start);
      cells.insert(cells.end(), route.goals.begin(), route.goals.end());
      cells.insert(cells.end(), route.path->points().begin(), route.path->points().end());
    }
  }
  std::erase_if(cells, [&](Cell cell) { return cell.layer >= info.layers || !info.bounds.contains({cell.x, cell.y}); });
  return cells;
}

Rect choose_area(const std::vector<Cell>& cells, const Rect& bounds, const PictureOptions& options) {
  if (bounds.empty()) cannot_draw("the world is empty");
  if (!options.crop.empty()) {
    const Rect area = detail::overlap(options.crop, bounds);
    if (area.empty()) cannot_draw("the crop lies outside the world");
    return area;
  }
  if (cells.empty() || std::max(bounds.width, bounds.height) <= 2 * usual_side) return bounds;
  const auto [left, right] = std::ranges::minmax(cells, {}, &Cell::x);
  const auto [top, bottom] = std::ranges::minmax(cells, {}, &Cell::y);
  const std::int64_t margin = std::max(right.x - left.x, bottom.y - top.y) / 6 + 64;
  const auto widened = [margin](std::int32_t low, std::int32_t high, std::int32_t first, std::int32_t length) {
    const std::int64_t from = std::max<std::int64_t>(low - margin, first);
    const std::int64_t end = std::min<std::int64_t>(high + margin, std::int64_t{first} + length);
    return std::pair(static_cast<std::int32_t>(from), static_cast<std::int32_t>(end - from));
  };
  const auto [x, width] = widened(left.x, right.x, bounds.x, bounds.width);
  const auto [y, height] = widened(top.y, bottom.y, bounds.y, bounds.height);
  return {x, y, width, height};
}

std::set<std::int32_t> choose_layers(const std::vector<Cell>& cells, int count, const PictureOptions& options) {
  if (options.layer) {
    if (*options.layer >= count) cannot_draw("the world has no layer " + std::to_string(*options.layer));
    return {*options.layer};
  }
  std::set<std::int32_t> layers;
  for (const Cell cell : cells) layers.insert(cell.layer);
  for (std::int32_t layer = 0; cells.empty() && layer < count; ++layer) layers.insert(layer);
  while (layers.size() > most_layers) layers.erase(std::prev(layers.end()));
  return layers;
}

Bitmap draw_background(World& world, const Viewport& viewport, const PictureOptions& options,
                       std::vector<Key>& legend) {
  Bitmap bitmap = draw_terrain(world, viewport, options.progress);
  const Snapshot snapshot = world.snapshot();
  Overlays overlays(bitmap, viewport, snapshot, legend);
  if (options.chunks) overlays.chunks();
  overlays.edges();
  if (options.entrances) overlays.entrances(options.profile);
  if (options.links) overlays.links();
  return bitmap;
}

void draw_routes(Overlays overlays, std::span<const Route> routes) {
  for (const Route& route : routes) {
    if (route.trace != nullptr) overlays.trace(*route.trace);
  }
  for (const Route& route : routes) overlays.route(route);
  for (const Route& route : routes) overlays.ends(route);
}

}  // namespace

Bitmap draw_picture(World& world, std::span<const Panel> panels, const PictureOptions& options) {
  const Snapshot snapshot = world.snapshot();
  const WorldInfo& info = snapshot.info();
  const std::vector<Cell> cells = landmarks(panels, info);
  const Rect area = choose_area(cells, info.bounds, options);
  if (options.oblique) {
    std::vector<Route> routes;
    for (const Panel& panel : panels) routes.insert(routes.end(), panel.routes.begin(), panel.routes.end());
    return draw_oblique(snapshot, area, options.side.value_or(usual_side), options.profile, routes);
  }
  const std::set<std::int32_t> layers = choose_layers(cells, info.layers, options);
  const std::size_t count = panels.size() * layers.size();
  const int columns = columns_for(count, 1.0 * area.width / area.height);
  const int side = options.side.value_or(count == 1 ? usual_side : usual_side_of_several);
  const auto rows = static_cast<int>((count + columns - 1) / columns);
  const double share =
      1.0 * std::max(area.width, area.height) / std::max(1.0 * area.width * columns, 1.0 * area.height * rows);
  Viewport viewport = Viewport::fitting(area, std::max(1, static_cast<int>(side * share)));

  std::vector<Key> legend;
  std::vector<Captioned> tiles;
  for (const std::int32_t layer : layers) {
    viewport.area.layer = layer;
    const Bitmap background = draw_background(world, viewport, options, legend);
    for (const Panel& panel : panels) {
      Captioned& tile = tiles.emplace_back(Captioned{background, panel.title, panel.subtitle});
      if (info.layers > 1) tile.title += (tile.title.empty() ? "layer " : ", layer ") + std::to_string(layer);
      draw_routes(Overlays(tile.map, viewport, snapshot, legend), panel.routes);
    }
  }
  return lay_out(tiles, columns, legend);
}

}  // namespace overland::tools
