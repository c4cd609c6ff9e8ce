// A timed query, and its line in the `run` protocol.
#pragma once
#include <overland/pathfinder.hpp>

#include "tools/cli/options/question.hpp"
#include "tools/cli/output/json_writer.hpp"
#include "tools/import/mesh/mesh_file.hpp"

namespace overland::tools {

// Reuse one, and queries stop allocating.
struct Answer {
  Path path;
  Trace trace;
  double micros = 0;  // of the library's call, and nothing else

  void find(Pathfinder& finder, Query query, bool traced);
  [[nodiscard]] bool has_path() const { return !path.points().empty(); }
  // Whether the search could not be made, as opposed to finding that there is no path.
  [[nodiscard]] bool failed() const {
    return path.status() == PathStatus::failed || path.status() == PathStatus::over_budget;
  }
};

// Adds the answer's fields to an open object. Throws a Failure if positions are wanted and cannot be read.
void write_answer(JsonWriter& json, const Answer& answer, const Question& question, const Snapshot& snapshot);

// Waypoints are in the axes of the mesh. Throws the error of a path that has failed.
void write_walk(JsonWriter& json, const WalkPath& path, double micros, const MeshFrame& frame);

}  // namespace overland::tools
