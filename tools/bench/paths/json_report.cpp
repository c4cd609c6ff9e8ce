// The results as JSON. Times are in microseconds, and a figure that was not measured is left out.
#include "tools/bench/paths/reports.hpp"
#include "tools/cli/output/json_writer.hpp"

namespace overland::tools::bench {
namespace {

void write(JsonWriter& json, std::string_view name, const Timing& timing) { timing.write(json.key(name)); }

void write(JsonWriter& json, const Baked& bake) { json.field("bake_micros", bake.micros).field("bytes", bake.bytes); }

void write(JsonWriter& json, const MethodResult& result) {
  if (!result.ran()) {
    json.field("refused", result.refusal);
    return;
  }
  write(json, "query_micros", result.query);
  if (result.excess) {
    json.field("mean_excess_percent", result.excess->mean).field("worst_excess_percent", result.excess->worst);
  }
  json.field("failed", result.failed).field("partial", result.partial).field("through_walls", result.through_walls);
  if (result.bake) write(json, *result.bake);
  if (result.repair) write(json, "repair_micros", *result.repair);
  if (result.heap_bytes) json.field("heap_bytes", *result.heap_bytes);
}

void write(JsonWriter& json, const MapResult& map) {
  json.field("name", map.name).field("width", map.bounds.width).field("height", map.bounds.height);
  json.field("queries", map.queries).field("from_scenario", map.from_scenario);
  json.key("methods").begin_object();
  for (const MethodInfo& info : all_methods) {
    write(json.key(info.key).begin_object(), map.of(info.method));
    json.end_object();
  }
  json.end_object();
}

void write(JsonWriter& json, const SkippedMap& map) { json.field("name", map.name).field("cause", map.cause); }

void write(JsonWriter& json, const GrowthResult& world) {
  json.field("side", world.side).field("cells", world.cells()).field("queries", world.queries);
  write(json, world.bake);
  json.field("bake_threads", world.bake_threads).field("baked_earlier", world.reused);
  json.field("open_and_first_query_micros", world.first_query_micros);
  write(json, "full_query_micros", world.full_query);
  write(json, "first_stretch_micros", world.first_stretch);
  write(json, "resident_commit_micros", world.resident_commit);
  write(json, "cold_commit_micros", world.cold_commit);
  json.key("under_budget").begin_object();
  write(json, "query_micros", world.budget.query);
  json.field("peak_page_bytes", world.budget.peak_page_bytes).field("same_paths", world.budget.same_paths);
  if (world.budget.peak_heap_bytes) json.field("peak_heap_bytes", *world.budget.peak_heap_bytes);
  json.end_object();
}

void write(JsonWriter& json, const FurnishedMap& map) {
  json.field("name", map.name).key("scenes").begin_array();
  for (const FurnishedResult& scene : map.scenes) {
    json.begin_object()
        .field("name", scene.name)
        .field("queries", scene.queries)
        .field("bare_micros", scene.bare_micros);
    json.field("full_micros", scene.full_micros).field("first_stretch_micros", scene.first_stretch_micros);
    json.field("rated", scene.rated).field("mean_excess_percent", scene.excess.mean);
    json.field("worst_excess_percent", scene.excess.worst).end_object();
  }
  json.end_array();
}

template <class Item>
void write_list(JsonWriter& json, std::string_view name, const std::vector<Item>& items) {
  json.key(name).begin_array();
  for (const Item& item : items) {
    write(json.begin_object(), item);
    json.end_object();
  }
  json.end_array();
}

}  // namespace

std::string json_report(const Results& results) {
  JsonWriter json;
  json.begin_object().field("seed", results.seed).field("budget_bytes", results.budget_bytes);
  write_list(json, "maps", results.maps);
  write_list(json, "skipped", results.skipped);
  write_list(json, "growth", results.growth);
  write_list(json, "furnished", results.furnished);
  return std::string(json.end_object().text()) + "\n";
}

}  // namespace overland::tools::bench
