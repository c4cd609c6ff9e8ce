// What is drawn over the terrain.
#include "tools/picture/overlays.hpp"

#include "runtime/inspect/inspect.hpp"
#include "tools/picture/edges.hpp"
#include "tools/picture/entrances.hpp"

namespace overland::tools {
namespace {

constexpr double least_square_pixels = 12;
constexpr Colour halo = rgb(0xFFFFFF, 215);

Vec2 point_at(double x, double y) { return {x, y}; }

}  // namespace

Overlays::Overlays(Bitmap& bitmap, const Viewport& viewport, const Snapshot& snapshot, std::vector<Key>& legend)
    : bitmap_(bitmap),
      viewport_(viewport),
      snapshot_(snapshot),
      legend_(legend),
      pen_(std::max({1.1, std::max(bitmap.width(), bitmap.height()) / 480.0, viewport.scale / 12})) {}

void Overlays::chunks() {
  const Rect& area = viewport_.area;
  int drawn = 0;
  for (int level = 0; level < snapshot_.info().levels && drawn < 2; ++level) {
    if (square_pixels(level) < least_square_pixels) continue;
    const detail::ClusterRange squares = detail::clusters_over(area, static_cast<detail::Level>(level));
    for (int index = 1; index < std::max(squares.width, squares.height); ++index) {
      const double side = detail::side_of(squares.first.level);
      const Vec2 corner = viewport_.pixel_of({(squares.first.x + index) * side, (squares.first.y + index) * side});
      bitmap_.cover_box({corner.x, 0}, point_at(corner.x, bitmap_.height()));
      bitmap_.cover_box({0, corner.y}, point_at(bitmap_.width(), corner.y));
    }
    const Colour colour = drawn++ == 0 ? colours::chunk_line : colours::cluster_line;
    bitmap_.paint(colour);
    add_key({Key::Shape::line, colour, level == 0 ? "chunks" : "level " + std::to_string(level) + " clusters"});
  }
}

void Overlays::entrances(ProfileId profile) {
  double radius = 0;
  for (int level = 0; level < snapshot_.info().levels; ++level) {
    // A cluster has many more entrances than a chunk.
    if (square_pixels(level) < (level == 0 ? 2 : 8) * least_square_pixels) continue;
    radius = radius == 0 ? std::min(1 + square_pixels(level) / 64, 3 * pen_) : radius * 1.35;
    const std::vector<Vec2> middles = entrances_in(snapshot_, profile, viewport_.area, level);
    for (const Vec2 middle : middles) bitmap_.cover_disc(viewport_.pixel_of(middle), radius);
    bitmap_.paint(level_colour(level));
    if (!middles.empty())
      add_key({Key::Shape::dot, level_colour(level), "level " + std::to_string(level) + " entrances"});
  }
}

void Overlays::edges() {
  if (viewport_.scale < least_scale_for_edges) return;
  const double radius = std::clamp(viewport_.scale / 10, 0.5, 4.0);
  const auto paint = [&](const std::vector<EdgeRun>& runs, const Key& key) {
    for (const auto& [from, to] : runs) bitmap_.cover_line(viewport_.pixel_of(from), viewport_.pixel_of(to), radius);
    bitmap_.paint(key.colour);
    if (!runs.empty()) add_key(key);
  };
  const EdgeRuns runs = edges_in(snapshot_, viewport_.area);
  paint(runs.seams, {Key::Shape::line, colours::seam, "seams"});
  paint(runs.walls, {Key::Shape::line, colours::thin_wall, "thin walls"});
}

void Overlays::links() {
  for (const auto& [id, link] : snapshot_.links()) {
    if (!link.enabled || (!shows(link.from) && !shows(link.to))) continue;
    bitmap_.cover_dashes(viewport_.centre_of(link.from), viewport_.centre_of(link.to), 0.5 * pen_);
    for (const Cell end : {link.from, link.to}) {
      if (shows(end)) bitmap_.cover_disc(viewport_.centre_of(end), 1.5 * pen_);
    }
    add_key({Key::Shape::dot, colours::link, "links"});
  }
  bitmap_.paint(colours::link);
}

void Overlays::trace(const Trace& trace) {
  for (const Rect& chunk : trace.corridor) cover_rect(chunk);
  bitmap_.paint(colours::corridor);
  if (!trace.corridor.empty()) add_key({Key::Shape::square, colours::corridor, "corridor"});
  paint_cells(trace.closed, {Key::Shape::square, colours::closed, "expanded"});
  paint_cells(trace.open, {Key::Shape::square, colours::open, "frontier"});
  for (const Cell cell : trace.jump_points) {
    if (shows(cell)) bitmap_.cover_disc(viewport_.centre_of(cell), std::max(1.5 * pen_, 0.3 * viewport_.scale));
  }
  bitmap_.paint(colours::jump_point);
  if (!trace.jump_points.empty()) add_key({Key::Shape::dot, colours::jump_point, "jump points"});
}

void Overlays::route(const Route& route) {
  cover_path(*route.path, 0.7 * pen_, false);
  bitmap_.paint({route.colour.red, route.colour.green, route.colour.blue, 80});
  cover_path(*route.path, 1.7 * pen_, true);
  bitmap_.paint(halo);
  cover_path(*route.path, pen_, true);
  bitmap_.paint(route.colour);
  if (!route.label.empty()) add_key({Key::Shape::line, route.colour, route.label});
}

void Overlays::ends(const Route& route) {
  // A nudge, a range or the nearest cell moves an end, and the picture marks where the path really runs.
  const std::span<const Cell> points = route.path->points();
  const Key goal{Key::Shape::dot, colours::goal, "goal"};
  marker(points.empty() ? route.start : points.front(), {Key::Shape::dot, colours::start, "start"});
  if (!points.empty()) return marker(points.back(), goal);
  for (const Cell cell : route.goals) marker(cell, goal);
}

double Overlays::square_pixels(int level) const {
  return viewport_.scale * detail::side_of(static_cast<detail::Level>(level));
}

void Overlays::cover_rect(const Rect& rect) {
  if (rect.layer != viewport_.area.layer) return;
  bitmap_.cover_box(viewport_.pixel_of(point_at(rect.x, rect.y)),
                    viewport_.pixel_of({1.0 * rect.x + rect.width, 1.0 * rect.y + rect.height}));
}

void Overlays::paint_cells(const std::vector<Cell>& cells, const Key& key) {
  for (const Cell cell : cells) cover_rect({cell.x, cell.y, 1, 1, cell.layer});
  bitmap_.paint(key.colour);
  if (!cells.empty()) add_key(key);
}

void Overlays::cover_path(const Path& path, double radius, bool on_this_layer) {
  const std::span<const Cell> points = path.points();
  std::span<const LinkUse> links_ahead = path.links();
  for (std::size_t index = 0; index + 1 < points.size(); ++index) {
    const bool is_link = !links_ahead.empty() && links_ahead.front().point == index;
    if (is_link) links_ahead = links_ahead.subspan(1);
    const Vec2 from = viewport_.centre_of(points[index]);
    const Vec2 to = viewport_.centre_of(points[index + 1]);
    const bool starts_here = shows(points[index]);
    if (!is_link && starts_here != shows(points[index + 1])) {
      const Vec2 seam =
          starts_here ? seam_between(points[index], points[index + 1]) : seam_between(points[index + 1], points[index]);
      bitmap_.cover_line(starts_here == on_this_layer ? from : to, viewport_.pixel_of(seam), radius);
    } else if ((starts_here || shows(points[index + 1])) == on_this_layer) {
      is_link ? bitmap_.cover_dashes(from, to, pen_) : bitmap_.cover_line(from, to, radius);
    }
  }
}

// Where the line from a cell of this layer first leaves it.
Vec2 Overlays::seam_between(Cell here, Cell there) const {
  const Vec2 from{here.x + 0.5, here.y + 0.5};
  const Vec2 way = point_at(there.x - here.x, there.y - here.y);
  const Rect box{std::min(here.x, there.x), std::min(here.y, there.y), std::abs(there.x - here.x) + 1,
                 std::abs(there.y - here.y) + 1, here.layer};
  double first = 1;
  for (const EdgeRun& run : edges_in(snapshot_, box).seams) {
    const bool upright = run.from.x == run.to.x;
    const auto across = upright ? &Vec2::x : &Vec2::y;
    const auto along = upright ? &Vec2::y : &Vec2::x;
    if (way.*across == 0) continue;
    const double share = (run.from.*across - from.*across) / way.*across;
    const double met = from.*along + share * way.*along;
    if (share > 0 && met >= run.from.*along && met <= run.to.*along) first = std::min(first, share);
  }
  return {from.x + first * way.x, from.y + first * way.y};
}

void Overlays::marker(Cell cell, const Key& key) {
  add_key(key);
  if (!shows(cell)) return;
  bitmap_.cover_disc(viewport_.centre_of(cell), 3.4 * pen_ + 2.5);
  bitmap_.paint(colours::paper);
  bitmap_.cover_disc(viewport_.centre_of(cell), 2.6 * pen_ + 1.7);
  bitmap_.paint(key.colour);
}

void Overlays::add_key(const Key& key) {
  if (std::ranges::find(legend_, key) == legend_.end()) legend_.push_back(key);
}

}  // namespace overland::tools
