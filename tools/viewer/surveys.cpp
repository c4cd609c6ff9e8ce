// Finds routes, entrances, resident pages and flow for the view.
#include "tools/viewer/surveys.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <utility>

#include "runtime/inspect/inspect.hpp"
#include "tools/cli/output/stopwatch.hpp"
#include "tools/picture/entrances.hpp"
#include "tools/viewer/background.hpp"

namespace overland::tools::viewer {
namespace {

using namespace detail;

constexpr std::chrono::milliseconds search_slice{20};
constexpr double least_square_pixels = 20;
constexpr std::int64_t most_pages_asked = 300'000;  // of one level
constexpr double least_arrow_pixels = 18;

// In a larger world the field stops at this many cells of the cheapest ground, which bounds its time and memory.
constexpr std::int32_t field_reach = 2048;
constexpr std::int64_t whole_field_cells = std::int64_t{4} * field_reach * field_reach;
constexpr std::size_t field_memory = std::size_t{128} << 20;

FieldOptions field_options(const Snapshot& snapshot, ProfileId profile) {
  FieldOptions options{.walker = {.profile = profile}, .memory_limit = field_memory};
  const Rect& bounds = snapshot.info().bounds;
  if (std::int64_t{bounds.width} * bounds.height > whole_field_cells) {
    PageView view(pages_of(snapshot));
    options.range = field_reach * std::max<double>(view.root(sheet_of(profile, 0)).range.least, 1);
  }
  return options;
}

}  // namespace

Route find_route(Pathfinder& finder, const Snapshot& snapshot, const RouteQuestion& question,
                 const std::stop_token& stop) {
  const auto trace = std::make_shared<Trace>(Trace{.record_cells = question.record_cells});
  Route route{.path = {}, .trace = trace};
  finder.attach(snapshot);
  const Stopwatch watch;
  finder.begin({.start = question.start,
                .goal = question.goal,
                .profile = question.profile,
                .algorithm = question.algorithm,
                .smooth = question.smooth,
                .nearest = question.nearest,
                .trace = trace.get()});
  while (finder.resume({.time = search_slice}, route.path) == PathStatus::pending) {
    // Attaching abandons the query while its trace still exists.
    if (stop.stop_requested()) {
      finder.attach(snapshot);
      leave_if_stopped(stop);
    }
  }
  route.micros = watch.micros();
  return route;
}

std::vector<EntranceMark> visible_entrances(const Snapshot& snapshot, const ViewQuestion& view) {
  std::vector<EntranceMark> marks;
  for (int level = 0; level < snapshot.info().levels; ++level) {
    if (side_of(static_cast<Level>(level)) * view.scale < least_square_pixels) continue;
    for (const Vec2 place : entrances_in(snapshot, view.profile, view.area, level)) marks.push_back({place, level});
  }
  return marks;
}

std::vector<PageMark> resident_pages(const Snapshot& snapshot, const ViewQuestion& view) {
  const Sheet sheet = sheet_of(view.profile, view.area.layer);
  std::vector<PageMark> marks;
  for (int level = 0; level < snapshot.info().levels; ++level) {
    const ClusterRange range = clusters_over(view.area, static_cast<Level>(std::max(level, 1)));
    for (std::int64_t i = 0; range.size() <= most_pages_asked && i < range.size(); ++i) {
      const ClusterCoord square = range.at(i);
      if (is_resident(snapshot, level == 0 ? chunks_key(sheet, square) : cluster_key(sheet, square))) {
        marks.push_back({rect_of(square, sheet.layer), level});
      }
    }
  }
  return marks;
}

std::vector<FlowArrow> FlowSurvey::arrows(Cell goal, const ViewQuestion& view, const std::stop_token& stop) {
  if (!field_ || goal != goal_ || view.profile != profile_) {
    field_.reset();
    const std::array sources{FieldSource{goal}};
    field_ = require(Field::create(*world_, sources, field_options(world_->snapshot(), view.profile)));
    goal_ = goal;
    profile_ = view.profile;
  }
  while (!require(field_->build({.time = search_slice}))) leave_if_stopped(stop);

  // A power of two, so that arrows keep their cells while the view pans.
  const auto spacing =
      static_cast<std::int32_t>(std::bit_ceil(static_cast<std::uint32_t>(std::ceil(least_arrow_pixels / view.scale))));
  const Rect& area = view.area;
  std::vector<FlowArrow> arrows;
  for (std::int32_t y = (area.y & -spacing) + spacing / 2; y < area.y + area.height; y += spacing) {
    for (std::int32_t x = (area.x & -spacing) + spacing / 2; x < area.x + area.width; x += spacing) {
      const Cell cell{x, y, area.layer};
      const Flow flow = require(field_->at(cell));
      const Vec2 step{static_cast<double>(flow.next.x - x), static_cast<double>(flow.next.y - y)};
      const double length = std::hypot(step.x, step.y);
      if (flow.reached && length > 0) arrows.push_back({cell, {step.x / length, step.y / length}, flow.cost});
    }
  }
  return arrows;
}

CellFacts facts_of(const Snapshot& snapshot, Cell cell, ProfileId profile) {
  Kind kind = 0;
  require(snapshot.read_kinds({cell.x, cell.y, 1, 1, cell.layer}, {&kind, 1}));
  return {cell, kind, cost_of_kind(snapshot, profile, kind)};
}

}  // namespace overland::tools::viewer
