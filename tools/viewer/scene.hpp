// Everything that the window shows, kept in step with the controls and the world.
#pragma once
#include <cstdint>
#include <deque>
#include <filesystem>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "runtime/inspect/inspect.hpp"
#include "tools/picture/edges.hpp"
#include "tools/viewer/camera.hpp"
#include "tools/viewer/controls.hpp"
#include "tools/viewer/editor.hpp"
#include "tools/viewer/herd.hpp"
#include "tools/viewer/surveys.hpp"
#include "tools/viewer/tile_layer.hpp"

namespace overland::tools::viewer {

// Repaired chunks glow for this long.
inline constexpr double glow_micros = 1'200'000;

struct RecentRepair {
  Repair repair;
  Stopwatch age;
};

// No call on it waits for the disk. The world and the window must outlive it.
class Scene {
 public:
  Scene(World& open_world, std::filesystem::path save_file);

  // Call it each frame, after the input and before the drawing.
  void update();
  // Whether what is shown has yet to catch up with the controls. A walking crowd does not count.
  [[nodiscard]] bool busy() const;
  // Whether the next frame will differ even without input.
  [[nodiscard]] bool animated() const;
  [[nodiscard]] std::vector<std::string> errors() const;
  [[nodiscard]] const WorldInfo& info() const { return snapshot.info(); }

  World& world;
  Snapshot snapshot;
  std::vector<std::pair<LinkId, Link>> links;
  Controls controls;
  Camera camera;
  Editor editor;
  Herd herd;

  TileLayer terrain;
  TileLayer regions;
  TileLayer clearance;
  TileLayer trace;
  std::deque<RecentRepair> repairs;  // those that still glow, or else the last; the newest last

  Inquiry<RouteQuestion, Route> route;
  Inquiry<ViewQuestion, EdgeRuns> edges;
  Inquiry<ViewQuestion, std::vector<EntranceMark>> entrances;
  Inquiry<std::pair<Cell, ViewQuestion>, std::vector<FlowArrow>> flow;
  Inquiry<std::pair<std::uint64_t, ViewQuestion>, std::vector<PageMark>> resident;
  Inquiry<std::pair<Cell, ViewQuestion>, CellFacts> hovered;

 private:
  void follow_edits();
  void follow_sheet();
  void update_route();
  void update_overlays();
  void repaint_trace();

  std::optional<detail::Sheet> sheet_;  // that the tiles show
  std::shared_ptr<Pathfinder> finder_;
  std::shared_ptr<FlowSurvey> flow_survey_;
};

}  // namespace overland::tools::viewer
