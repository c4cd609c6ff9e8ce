// Draws the terrain, the overlays, the route and the crowd behind the panel.
#include <algorithm>
#include <cmath>
#include <span>

#include "tools/viewer/presentation.hpp"

namespace overland::tools::viewer {
namespace {

constexpr double least_grid_pixels = 10;
constexpr std::size_t most_marks = 40'000;  // of one overlay in one frame
constexpr Colour glow = rgb(0xEA580C);
constexpr Colour agent_colour = rgb(0x1E40AF);
constexpr Colour route_colour = rgb(0xE11D74);

// Draws in cells, and leaves out what is not in view.
class Pen {
 public:
  explicit Pen(const Scene& scene)
      : canvas_(ImGui::GetBackgroundDrawList()),
        camera_(&scene.camera),
        view_(camera_->visible(scene.controls.layer)) {}

  [[nodiscard]] ImDrawList& canvas() const { return *canvas_; }
  [[nodiscard]] const Rect& view() const { return view_; }
  [[nodiscard]] double scale() const { return camera_->scale(); }
  [[nodiscard]] bool shows(Vec2 point) const { return camera_->shows(camera_->pixel_of(point)); }

  [[nodiscard]] ImVec2 at(Vec2 point, Vec2 pixels = {}) const {
    const Pixel pixel = camera_->pixel_of(point);
    return {static_cast<float>(pixel.x + pixels.x), static_cast<float>(pixel.y + pixels.y)};
  }

  // At least two pixels wide, so that it shows from afar.
  void box(const Rect& rect, Colour fill, Colour outline) const {
    if (rect.layer != view_.layer || detail::overlap(rect, view_).empty()) return;
    const Vec2 corner{static_cast<double>(rect.x), static_cast<double>(rect.y)};
    const ImVec2 first = at(corner);
    const ImVec2 last = at(corner, {std::max(rect.width * scale(), 2.0), std::max(rect.height * scale(), 2.0)});
    canvas_->AddRectFilled(first, last, packed(fill));
    canvas_->AddRect(first, last, packed(outline));
  }

  void line(Vec2 from, Vec2 to, Colour colour, float width) const {
    if (std::max(from.x, to.x) < view_.x || std::min(from.x, to.x) > view_.x + view_.width ||
        std::max(from.y, to.y) < view_.y || std::min(from.y, to.y) > view_.y + view_.height) {
      return;
    }
    canvas_->AddLine(at(from, {-0.5, -0.5}), at(to, {-0.5, -0.5}), packed(colour), width);
  }

  void dot(Vec2 point, double radius_pixels, Colour colour) const {
    if (!shows(point)) return;
    if (radius_pixels > 2)
      return canvas_->AddCircleFilled(at(point), static_cast<float>(radius_pixels), packed(colour));
    canvas_->AddRectFilled(at(point, {-radius_pixels, -radius_pixels}), at(point, {radius_pixels, radius_pixels}),
                           packed(colour));
  }

 private:
  ImDrawList* canvas_;
  const Camera* camera_;
  Rect view_;
};

template <class Item>
std::span<const Item> limited(const std::vector<Item>& items) {
  return std::span(items).first(std::min(items.size(), most_marks));
}

void draw_grid(const Pen& pen, int levels) {
  const Rect& view = pen.view();
  const Vec2 first{static_cast<double>(view.x), static_cast<double>(view.y)};
  const Vec2 last{first.x + view.width, first.y + view.height};
  Colour colour = with_alpha(colours::chunk_line, 60);
  for (int level = 0; level < levels; ++level) {
    const detail::ClusterRange squares = detail::clusters_over(view, static_cast<detail::Level>(level));
    const double side = detail::side_of(squares.first.level);
    if (side * pen.scale() < least_grid_pixels) continue;
    for (int i = 1; i < squares.width; ++i) {
      const double x = (squares.first.x + i) * side;
      pen.line({x, first.y}, {x, last.y}, colour, 1);
    }
    for (int i = 1; i < squares.height; ++i) {
      const double y = (squares.first.y + i) * side;
      pen.line({first.x, y}, {last.x, y}, colour, 1);
    }
    colour = colours::cluster_line;
  }
}

void draw_edges(const Pen& pen, const EdgeRuns& runs) {
  const auto width = static_cast<float>(std::clamp(pen.scale() / 5, 1.0, 6.0));
  for (const auto& [from, to] : limited(runs.seams)) pen.line(from, to, colours::seam, width);
  for (const auto& [from, to] : limited(runs.walls)) pen.line(from, to, colours::thin_wall, width);
}

void draw_resident(const Pen& pen, const std::vector<PageMark>& pages) {
  for (const auto& [rect, level] : limited(pages)) {
    const Colour colour = level_colour(level);
    const bool outlined = level > 0 && rect.width * pen.scale() >= least_grid_pixels;
    pen.box(rect, with_alpha(colour, level == 0 ? 110 : 0), with_alpha(colour, outlined ? 200 : 0));
  }
}

void draw_entrances(const Pen& pen, const std::vector<EntranceMark>& marks, const LevelSet& levels) {
  for (const auto& [place, level] : marks) {
    if (!levels[static_cast<std::size_t>(level)]) continue;
    // Higher levels are drawn later and larger.
    const double square_pixels = detail::side_of(static_cast<detail::Level>(level)) * pen.scale();
    const double radius = std::clamp(std::log2(square_pixels / 24), 1.0, 7.0);
    if (radius > 2) pen.dot(place, radius + 1, colours::paper);
    pen.dot(place, radius, level_colour(level));
  }
}

// From orange at the cheapest in view to indigo at the dearest.
void draw_flow(const Pen& pen, const std::vector<FlowArrow>& arrows) {
  if (arrows.empty()) return;
  const auto [cheapest, dearest] = std::ranges::minmax(arrows, {}, &FlowArrow::cost);
  const double spread = std::max(dearest.cost - cheapest.cost, 1.0);
  for (const auto& [cell, way, cost] : limited(arrows)) {
    const ImU32 colour = packed(blend(rgb(0xEA580C), rgb(0x312E81), (cost - cheapest.cost) / spread));
    const auto point = [&, centre = centre_of(cell), ahead = way](double along, double across) {
      return pen.at(centre, {ahead.x * along - ahead.y * across, ahead.y * along + ahead.x * across});
    };
    pen.canvas().AddLine(point(-7, 0), point(2, 0), colour, 1.5F);
    pen.canvas().AddTriangleFilled(point(7, 0), point(1, 3.5), point(1, -3.5), colour);
  }
}

void draw_repairs(const Pen& pen, const std::deque<RecentRepair>& repairs) {
  for (const auto& [repair, age] : repairs) {
    const double strength = 1 - age.micros() / glow_micros;
    if (strength <= 0) continue;
    for (const Rect& chunk : limited(repair.changed_chunks)) {
      pen.box(chunk, with_alpha(glow, static_cast<std::uint8_t>(50 * strength)),
              with_alpha(glow, static_cast<std::uint8_t>(255 * strength)));
    }
  }
}

void draw_links(const Pen& pen, const std::vector<std::pair<LinkId, Link>>& links) {
  for (const auto& [id, link] : limited(links)) {
    const Colour colour = with_alpha(colours::link, link.enabled ? 220 : 70);
    const bool from_here = link.from.layer == pen.view().layer;
    const bool to_here = link.to.layer == pen.view().layer;
    if (from_here && to_here) pen.line(centre_of(link.from), centre_of(link.to), colour, 1);
    const double radius = std::clamp(pen.scale() / 3, 2.0, 6.0);
    if (from_here) pen.dot(centre_of(link.from), radius, colour);
    if (to_here) pen.dot(centre_of(link.to), radius, colour);
  }
}

// Parts on other layers are faint. Turns within two pixels of the last one drawn are skipped.
void draw_path(const Pen& pen, std::span<const Cell> points, Colour colour, float width) {
  std::size_t from = 0;
  for (std::size_t to = 1; to < points.size(); ++to) {
    const Vec2 a = centre_of(points[from]);
    const Vec2 b = centre_of(points[to]);
    if (to + 1 < points.size() && std::hypot(b.x - a.x, b.y - a.y) * pen.scale() < 2) continue;
    const bool here = points[from].layer == pen.view().layer && points[to].layer == pen.view().layer;
    pen.line(a, b, with_alpha(colour, here ? 255 : 60), width);
    if (here) pen.dot(b, width / 2 - 0.5, colour);
    from = to;
  }
}

void draw_route(const Pen& pen, const Route& route) {
  draw_path(pen, route.path.points(), colours::paper, 5.5F);
  draw_path(pen, route.path.points(), route_colour, 3);
  for (const Cell cell : limited(route.trace->jump_points)) {
    if (cell.layer == pen.view().layer) pen.dot(centre_of(cell), 2, colours::jump_point);
  }
}

Colour colour_of(AgentState state) {
  if (state == AgentState::arrived) return colours::start;
  if (state == AgentState::stuck) return colours::goal;
  return state == AgentState::moving ? agent_colour : colours::faint_ink;
}

void draw_crowd(const Pen& pen, const std::vector<Agent>& agents) {
  for (const Agent& agent : agents) {
    if (agent.cell.layer != pen.view().layer) continue;
    const double radius = std::max(agent.radius * pen.scale(), 1.2);
    const bool rimmed = radius > 4;
    if (rimmed) pen.dot(agent.position, radius, colours::paper);
    pen.dot(agent.position, rimmed ? radius - 1 : radius, colour_of(agent.state));
  }
}

void draw_marker(const Pen& pen, const std::optional<Cell>& cell, Colour colour) {
  if (!cell) return;
  const std::uint8_t alpha = cell->layer == pen.view().layer ? 255 : 90;
  pen.dot(centre_of(*cell), 9, with_alpha(colours::paper, alpha));
  pen.dot(centre_of(*cell), 7, with_alpha(colour, alpha));
}

}  // namespace

void draw_map(const Scene& scene) {
  const Pen pen(scene);
  const Controls& controls = scene.controls;
  for (const TileLayer* layer : {&scene.terrain, &scene.regions, &scene.clearance, &scene.trace}) {
    layer->draw(pen.canvas(), scene.camera);
  }
  if (scene.resident.answer()) draw_resident(pen, *scene.resident.answer());
  if (controls.shows(Overlay::chunks)) draw_grid(pen, scene.info().levels);
  if (scene.edges.answer()) draw_edges(pen, *scene.edges.answer());
  if (scene.flow.answer()) draw_flow(pen, *scene.flow.answer());
  if (scene.entrances.answer()) draw_entrances(pen, *scene.entrances.answer(), controls.entrance_levels);
  draw_repairs(pen, scene.repairs);
  draw_links(pen, scene.links);
  if (scene.route.answer()) draw_route(pen, *scene.route.answer());
  draw_crowd(pen, scene.herd.agents());
  draw_marker(pen, controls.start, colours::start);
  draw_marker(pen, controls.goal, colours::goal);
  if (controls.tool == Tool::brush && controls.hover) {
    pen.box(controls.brush_at(*controls.hover), with_alpha(colours::paper, 70), colours::ink);
  }
}

}  // namespace overland::tools::viewer
