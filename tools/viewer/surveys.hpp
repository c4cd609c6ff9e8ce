// Questions that the view asks of the world. Each may wait for the disk, and throws a Failure if a page is damaged.
#pragma once
#include <cstdint>
#include <memory>
#include <optional>
#include <stop_token>
#include <vector>

#include <overland/fields.hpp>
#include <overland/pathfinder.hpp>

#include "tools/viewer/controls.hpp"

namespace overland::tools::viewer {

struct RouteQuestion {
  std::uint64_t version = 0;
  Cell start;
  Cell goal;
  ProfileId profile = ProfileId::standard;
  Algorithm algorithm = Algorithm::hierarchy;
  bool smooth = false;
  bool nearest = false;
  bool record_cells = false;
  friend bool operator==(const RouteQuestion&, const RouteQuestion&) = default;
};
struct Route {
  Path path;
  double micros = 0;
  std::shared_ptr<const Trace> trace;
};
// Searches in slices, so that a slow algorithm can be stopped.
Route find_route(Pathfinder& finder, const Snapshot& snapshot, const RouteQuestion& question,
                 const std::stop_token& stop);

// What is in view, and for whom.
struct ViewQuestion {
  std::uint64_t version = 0;
  Rect area;
  double scale = 1;
  ProfileId profile = ProfileId::standard;
  friend bool operator==(const ViewQuestion&, const ViewQuestion&) = default;
};

struct EntranceMark {
  Vec2 place;
  int level = 0;
};
// Of the levels whose squares are large enough on the screen to tell their entrances apart, the lowest first.
std::vector<EntranceMark> visible_entrances(const Snapshot& snapshot, const ViewQuestion& view);

struct PageMark {
  Rect rect;
  int level = 0;  // 0 for a page of chunks
};
// The pages of the graph that are in memory. It loads none.
std::vector<PageMark> resident_pages(const Snapshot& snapshot, const ViewQuestion& view);

struct FlowArrow {
  Cell cell;
  Vec2 direction;  // of length 1
  double cost = 0;
};
// Keeps the field toward the last goal, so that panning and edits solve only what is new.
class FlowSurvey {
 public:
  explicit FlowSurvey(const World& world) : world_(&world) {}
  // On a lattice that is evenly spaced on the screen.
  std::vector<FlowArrow> arrows(Cell goal, const ViewQuestion& view, const std::stop_token& stop);

 private:
  const World* world_;
  std::optional<Field> field_;
  Cell goal_;
  ProfileId profile_ = ProfileId::standard;
};

struct CellFacts {
  Cell cell;
  Kind kind = 0;
  std::uint8_t cost = blocked;
};
// It reads the terrain alone, so that pointing at a place does not change which pages of the graph are resident.
CellFacts facts_of(const Snapshot& snapshot, Cell cell, ProfileId profile);

}  // namespace overland::tools::viewer
