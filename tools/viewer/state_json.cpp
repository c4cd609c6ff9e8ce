// Describes what the window shows, for scripts.
#include "tools/cli/options/values.hpp"
#include "tools/cli/output/json_writer.hpp"
#include "tools/viewer/presentation.hpp"

namespace overland::tools::viewer {
namespace {

void write_cell(JsonWriter& json, std::string_view name, const std::optional<Cell>& cell) {
  if (cell) json.key(name).begin_array().value(cell->x).value(cell->y).value(cell->layer).end_array();
}

template <class Items>
std::size_t count_of(const std::optional<Items>& items) {
  return items ? items->size() : 0;
}

}  // namespace

std::string state_json(const Scene& scene) {
  const Controls& controls = scene.controls;
  JsonWriter json;
  json.begin_object().field("version", scene.snapshot.version()).field("unsaved", scene.editor.unsaved());
  json.field("x", scene.camera.centre().x).field("y", scene.camera.centre().y).field("scale", scene.camera.scale());
  json.field("layer", controls.layer).field("tool", controls.tool == Tool::route ? "route" : "brush");
  json.field("profile", scene.info().profiles[static_cast<std::size_t>(controls.profile)].name);
  json.field("algorithm", name_of(controls.algorithm, algorithm_names));
  write_cell(json, "start", controls.start);
  write_cell(json, "goal", controls.goal);
  if (const std::optional<Route>& route = scene.route.answer()) {
    json.field("status", to_string(route->path.status())).field("cost", route->path.cost());
  }
  json.field("terrain_tiles", scene.terrain.size()).field("region_tiles", scene.regions.size());
  json.field("trace_tiles", scene.trace.size()).field("clearance_tiles", scene.clearance.size());
  json.field("entrances", count_of(scene.entrances.answer())).field("arrows", count_of(scene.flow.answer()));
  if (const std::optional<EdgeRuns>& edges = scene.edges.answer())
    json.field("thin_walls", edges->walls.size()).field("seams", edges->seams.size());
  json.field("resident_pages", count_of(scene.resident.answer()));
  json.field("agents", scene.herd.agents().size()).field("arrived", scene.herd.count(AgentState::arrived));
  json.key("errors").begin_array();
  for (const std::string& message : scene.errors()) json.value(message);
  return std::string(json.end_array().end_object().text());
}

}  // namespace overland::tools::viewer
