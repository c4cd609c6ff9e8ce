// Answers a whole query: settles its ends, searches in the way that suits it, and finishes the path.
#pragma once
#include <cstddef>
#include <optional>

#include <overland/path.hpp>

#include "hpa/cells/cell_search.hpp"
#include "hpa/query/ends.hpp"
#include "hpa/query/itinerary_search.hpp"
#include "hpa/query/path_extender.hpp"
#include "hpa/refine/planner.hpp"
#include "hpa/refine/smoother.hpp"

namespace overland::detail {

// Scratch for one thread. The context says who walks; the query and the path must outlive a task. Unless its status is
// one that has points, what a task leaves in the path means nothing.
class Navigator {
 public:
  // Fills the path's points, links, cost and waypoints.
  Task<PathStatus> answer(QueryContext& context, const Query& query, PathData& path);
  // The path must have waypoints.
  Task<PathStatus> extend(QueryContext& context, PathData& path);
  Task<std::optional<double>> estimate(QueryContext& context, Cell start, Cell goal);

  [[nodiscard]] EndFinder& ends() { return ends_; }
  [[nodiscard]] CellSearch& cells() { return cells_; }

 private:
  // Goes on from the path's end, or from the query's start if it has no points.
  Task<PathStatus> append(QueryContext& context, const Query& query, PathData& path);
  // Those that give a bool give whether they found a path within their limits.
  Task<bool> search(QueryContext& context, const Query& query, Algorithm algorithm, PathWriter& writer);
  Task<bool> search_cells(QueryContext& context, CellSearchOptions options, PathWriter& writer);
  Task<> search_by_jumps(QueryContext& context, PathWriter& writer);
  Task<> search_hierarchy(QueryContext& context, bool first_stretch, PathWriter& writer);
  Task<> search_itineraries(QueryContext& context, bool first_stretch, PathWriter& writer);
  Task<> follow(QueryContext& context, const Itinerary& itinerary, PathWriter& writer);
  bool links_may_help(QueryContext& context, Cell start);
  [[nodiscard]] bool suits_jumps(QueryContext& context, std::int32_t layer) const;

  Planner planner_;
  Goals goals_;
  EndFinder ends_;
  CostToGo cost_to_go_;
  CellSearch cells_;
  ItinerarySearch itineraries_;
  PathExtender extender_;
  Smoother smoother_;
  Walk on_foot_;  // to the only goal without links, or empty if that has not been planned
  Walk walk_;
  Walk other_walk_;
};

}  // namespace overland::detail
