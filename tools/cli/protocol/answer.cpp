// A timed query, and its line in the `run` protocol.
#include "tools/cli/protocol/answer.hpp"

#include "runtime/inspect/inspect.hpp"
#include "tools/cli/output/stopwatch.hpp"

namespace overland::tools {
namespace {

void write_points(JsonWriter& json, const Path& path, bool layered) {
  json.key("points").begin_array();
  for (const Cell cell : path.points()) {
    json.begin_array().value(cell.x).value(cell.y);
    if (layered) json.value(cell.layer);
    json.end_array();
  }
  json.end_array();
}

void write_links(JsonWriter& json, std::span<const LinkUse> links) {
  json.key("links").begin_array();
  for (const LinkUse& use : links) {
    json.begin_object().field("point", use.point).field("link", static_cast<std::uint64_t>(use.link));
    json.field("tag", use.tag).end_object();
  }
  json.end_array();
}

void write_positions(JsonWriter& json, const Path& path, const Snapshot& snapshot) {
  json.key("positions").begin_array();
  for (const Cell cell : path.points()) {
    const Position position = detail::require(snapshot.position_of(cell));
    json.begin_array().value(position.x).value(position.y).value(position.height).end_array();
  }
  json.end_array();
}

void write_trace(JsonWriter& json, const Trace& trace) {
  json.key("trace").begin_object();
  json.field("nodes_expanded", trace.nodes_expanded).field("chunks_loaded", trace.chunks_loaded);
  json.field("reach_micros", trace.reach_micros).field("search_micros", trace.search_micros);
  json.field("refine_micros", trace.refine_micros).field("smooth_micros", trace.smooth_micros).end_object();
}

}  // namespace

void Answer::find(Pathfinder& finder, Query query, bool traced) {
  query.trace = traced ? &trace : nullptr;
  const Stopwatch clock;
  finder.find(query, path);
  micros = clock.micros();
}

void write_walk(JsonWriter& json, const WalkPath& path, double micros, const MeshFrame& frame) {
  if (path.status() == PathStatus::failed) throw detail::Failure(path.error());
  json.field("status", to_string(path.status()));
  if (path.status() == PathStatus::over_budget) json.field("message", path.error().message);
  if (!path.waypoints().empty()) {
    json.field("length", path.length()).key("waypoints").begin_array();
    for (const Position waypoint : path.waypoints()) {
      const auto [x, y, z] = frame.axes_of(waypoint);
      json.begin_array().value(x).value(y).value(z).end_array();
    }
    json.end_array();
  }
  if (!path.links().empty()) write_links(json, path.links());
  json.field("micros", micros);
}

void write_answer(JsonWriter& json, const Answer& answer, const Question& question, const Snapshot& snapshot) {
  const Path& path = answer.path;
  json.field("status", path.status() == PathStatus::failed ? "error" : to_string(path.status()));
  if (answer.failed()) {
    json.field("message", path.error().message);
    return;
  }
  if (answer.has_path()) {
    json.field("cost", path.cost());
    write_points(json, path, snapshot.info().layers > 1);
    if (!path.links().empty()) write_links(json, path.links());
    if (question.wants_positions) write_positions(json, path, snapshot);
  }
  if (question.wants_trace) write_trace(json, answer.trace);
  json.field("micros", answer.micros);
}

}  // namespace overland::tools
