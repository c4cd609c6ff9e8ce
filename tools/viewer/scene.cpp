// Turns the controls into questions and tile orders, once a frame.
#include "tools/viewer/scene.hpp"

#include <algorithm>

#include "tools/viewer/painters.hpp"

namespace overland::tools::viewer {
namespace {

// A tile takes 64 KiB.
constexpr std::size_t spare_terrain_tiles = 512;
constexpr std::size_t spare_overlay_tiles = 128;

template <class Question>
std::optional<Question> only_if(bool wanted, Question question) {
  return wanted ? std::optional(std::move(question)) : std::nullopt;
}

}  // namespace

Scene::Scene(World& open_world, std::filesystem::path save_file)
    : world(open_world),
      snapshot(world.snapshot()),
      links(snapshot.links()),
      editor(world, std::move(save_file)),
      herd(world),
      terrain(spare_terrain_tiles),
      regions(spare_overlay_tiles),
      clearance(spare_overlay_tiles),
      trace(spare_overlay_tiles),
      finder_(std::make_shared<Pathfinder>(world)),
      flow_survey_(std::make_shared<FlowSurvey>(world)) {}

void Scene::update() {
  follow_edits();
  follow_sheet();
  update_route();
  update_overlays();
  herd.update(controls);
  terrain.update(camera, true);
  regions.update(camera, controls.shows(Overlay::regions));
  clearance.update(camera, controls.shows(Overlay::clearance));
  trace.update(camera, controls.shows(Overlay::trace) && route.answer());
}

void Scene::follow_edits() {
  while (repairs.size() > 1 && repairs.front().age.micros() > glow_micros) repairs.pop_front();
  std::optional<Repair> repair = editor.update();
  if (!repair) return;
  snapshot = world.snapshot();
  if (sheet_) {
    terrain.repaint(terrain_painter(snapshot, sheet_->layer), repair->changed_chunks);
    clearance.repaint(clearance_painter(snapshot, *sheet_), repair->changed_chunks);
    // One wall can split a continent.
    regions.repaint(region_painter(snapshot, *sheet_));
  }
  repairs.push_back({std::move(*repair), {}});
}

void Scene::follow_sheet() {
  const detail::Sheet sheet = detail::sheet_of(controls.profile, controls.layer);
  if (sheet == sheet_) return;
  if (!sheet_ || sheet.layer != sheet_->layer) terrain.repaint(terrain_painter(snapshot, sheet.layer));
  clearance.repaint(clearance_painter(snapshot, sheet));
  regions.repaint(region_painter(snapshot, sheet));
  repaint_trace();
  sheet_ = sheet;
}

void Scene::repaint_trace() {
  trace.repaint(route.answer() ? trace_painter(route.answer()->trace, controls.layer) : TilePainter());
}

void Scene::update_route() {
  const RouteQuestion question{snapshot.version(),
                               controls.start.value_or(Cell{}),
                               controls.goal.value_or(Cell{}),
                               controls.profile,
                               controls.algorithm,
                               controls.smooth,
                               controls.nearest,
                               controls.shows(Overlay::trace)};
  const auto solve = [finder = finder_, on = snapshot](const RouteQuestion& asked, const std::stop_token& stop) {
    return find_route(*finder, on, asked, stop);
  };
  if (route.update(only_if(controls.start && controls.goal, question), solve)) repaint_trace();
}

void Scene::update_overlays() {
  const ViewQuestion view{snapshot.version(), camera.visible(controls.layer), camera.scale(), controls.profile};
  edges.update(only_if(view.scale >= least_scale_for_edges, view),
               [on = snapshot](const auto& asked, const auto& /*stop*/) { return edges_in(on, asked.area); });
  entrances.update(only_if(controls.shows(Overlay::entrances), view),
                   [on = snapshot](const auto& asked, const auto& /*stop*/) { return visible_entrances(on, asked); });

  flow.update(only_if(controls.shows(Overlay::flow) && controls.goal, std::pair(controls.goal.value_or(Cell{}), view)),
              [survey = flow_survey_](const auto& asked, const std::stop_token& stop) {
                return survey->arrows(asked.first, asked.second, stop);
              });

  // Either count rises whenever the set of resident pages changes.
  const WorldStats stats = world.stats();
  const std::uint64_t traffic = stats.page_loads + stats.evictions;
  resident.update(
      only_if(controls.shows(Overlay::resident), std::pair(traffic, view)),
      [on = snapshot](const auto& asked, const auto& /*stop*/) { return resident_pages(on, asked.second); });

  const Cell hover = controls.hover.value_or(Cell{});
  hovered.update(only_if(controls.hover && view.area.contains(hover), std::pair(hover, view)),
                 [on = snapshot](const auto& asked, const auto& /*stop*/) {
                   return facts_of(on, asked.first, asked.second.profile);
                 });
}

bool Scene::busy() const {
  return editor.busy() || terrain.busy() || regions.busy() || clearance.busy() || trace.busy() || route.busy() ||
         edges.busy() || entrances.busy() || flow.busy() || resident.busy() || hovered.busy();
}

bool Scene::animated() const {
  return busy() || herd.busy() || (!repairs.empty() && repairs.back().age.micros() <= glow_micros);
}

std::vector<std::string> Scene::errors() const {
  std::vector<std::string> messages;
  for (const std::string* message :
       {&editor.error(), &herd.error(), &terrain.error(), &regions.error(), &clearance.error(), &trace.error(),
        &route.error(), &edges.error(), &entrances.error(), &flow.error(), &resident.error(), &hovered.error()}) {
    if (!message->empty() && std::ranges::find(messages, *message) == messages.end()) messages.push_back(*message);
  }
  return messages;
}

}  // namespace overland::tools::viewer
