// Chooses which links to take and which goal to go to, by A* over entrances of mixed levels.
#include "hpa/query/itinerary_search.hpp"

#include <algorithm>

#include "chunks/grid/bit_grids.hpp"
#include "hpa/graph/entrances.hpp"

namespace overland::detail {
namespace {

// A huge world full of links leaves few clusters whole. Each time this many nodes have not been enough, the heuristic
// gains weight, so that the work stays bounded at some loss in the choice of links.
constexpr std::uint64_t expansions_per_weight = 60'000;
constexpr double weight_growth = 1.2;

constexpr std::int64_t work_for_a_node = 6;
constexpr std::int64_t work_for_a_sweep = 80;

std::optional<std::size_t> find_entrance(const EntranceGraph& graph, ClusterCoord square, Point point, Side side) {
  const Point origin = origin_of(square);
  const std::int32_t offset = crosses_x(side) ? point.y - origin.y : point.x - origin.x;
  for (std::size_t index = graph.side_starts[side]; index < graph.side_starts[side + 1]; ++index)
    if (graph.entrances[index].offset == offset) return index;
  return std::nullopt;
}

}  // namespace

Task<const Itinerary*> ItinerarySearch::find(QueryContext& context, Cell start, const Goals& goals) {
  const PhaseTimer timer(context, &Trace::search_micros);
  if (!sweep_) sweep_ = std::make_unique<ChunkSweep>();
  start_ = start;
  goals_ = &goals;
  top_ = top_clusters(context.bounds).first.level;
  weight_ = 1;
  step_ = fine_unit * chunk_side * context.least_cost(start.layer);
  cost_to_go_.aim(context, goals, start.layer);
  open_.reset(step_);
  nodes_.clear();
  node_at_.clear();
  opened_.clear();
  offer({start, standing}, 0, 0);

  std::uint32_t index = 0;
  for (std::uint64_t expanded = 1;;) {
    if (open_.empty()) throw_mismatched_pages();
    index = open_.pop().node;
    if (nodes_[index].place.way == arrived) break;
    if (nodes_[index].closed) continue;
    nodes_[index].closed = true;
    expand(context, index);
    context.view.relieve();
    context.count_expanded(1);
    context.check_scratch(nodes_.size() * sizeof(Node) + node_at_.bytes() + open_.bytes());
    if (++expanded % expansions_per_weight == 0) grow_greedier();
    co_await context.spend(work_for_a_node);
  }

  itinerary_.goal = nodes_[index].place.cell;
  itinerary_.cost = nodes_[index].spent;
  itinerary_.arcs.clear();
  for (index = nodes_[index].leg_start; index != 0; index = nodes_[index].leg_start)
    itinerary_.arcs.push_back(nodes_[index].arc);
  std::reverse(itinerary_.arcs.begin(), itinerary_.arcs.end());
  co_return &itinerary_;
}

void ItinerarySearch::offer(const Place& place, Fine spent, std::uint32_t leg_start, const LinkArc* arc) {
  const auto [known, is_new] = node_at_.insert(place, static_cast<std::uint32_t>(nodes_.size()));
  if (is_new) {
    // Half a step may still lie before the cell, so its estimate holds for a crossing too.
    nodes_.push_back({.place = place, .spent = fine_infinity, .rest = cost_to_go_.estimate(point_of(place.cell))});
  }
  Node& node = nodes_[*known];
  if (node.closed || node.spent <= spent) return;
  node.spent = spent;
  node.leg_start = leg_start;
  node.arc = arc;
  queue(*known);
}

void ItinerarySearch::queue(std::uint32_t node) {
  open_.push(nodes_[node].spent + saturated(static_cast<double>(nodes_[node].rest) * weight_), node);
}

void ItinerarySearch::grow_greedier() {
  weight_ *= weight_growth;
  open_.reset(step_);
  for (std::uint32_t node = 0; node < nodes_.size(); ++node)
    if (!nodes_[node].closed) queue(node);
}

void ItinerarySearch::expand(QueryContext& context, std::uint32_t index) {
  Node node = nodes_[index];
  const Cell cell = node.place.cell;
  const Sheet sheet = context.sheet(cell.layer);
  if (context.records_cells()) context.trace->closed.push_back(cell);
  if (node.place.way == standing) {
    node.leg_start = index;
    if (context.passable(cell)) walk_in_chunk(context, node, context.view.chunk(sheet, chunk_of(point_of(cell))));
    return;
  }

  // A larger square lists only some of a smaller neighbour's crossings, and those keep every connection.
  const ClusterCoord square = square_at(context, cell);
  const EntranceGraph& graph = context.view.graph(sheet, square);
  const auto entrance = find_entrance(graph, square, point_of(cell), static_cast<Side>(node.place.way));
  if (!entrance) return;
  cross(node, square, graph, *entrance);
  if (square.level != Level::chunk) return;
  node.spent += half_step(graph.entrances[*entrance]) * fine_tick;
  walk_in_chunk(context, node, context.view.chunk(sheet, as_chunk(square)));
}

void ItinerarySearch::cross(const Node& node, ClusterCoord square, const EntranceGraph& graph, std::size_t entrance) {
  const std::uint32_t* ticks = graph.row(entrance);
  for (std::size_t exit = 0; exit < graph.size(); ++exit) {
    if (exit != entrance && ticks[exit] < no_way)
      leave(node, square, graph.entrances[exit], node.spent + ticks[exit] * fine_tick);
  }
}

void ItinerarySearch::leave(const Node& node, ClusterCoord square, const Entrance& exit, Fine spent) {
  const Point beyond = beside(point_of(exit, square), exit.side);
  offer({{beyond.x, beyond.y, node.place.cell.layer}, opposite(exit.side)}, spent, node.leg_start);
}

// Whether walking to one of these links could beat the known way to its far end.
bool ItinerarySearch::may_gain(const QueryContext& context, const Node& node, std::span<const LinkArc> arcs,
                               Fine least_cost) {
  return std::any_of(arcs.begin(), arcs.end(), [&](const LinkArc& arc) {
    if (!context.allows(arc)) return false;
    const std::uint32_t* known = node_at_.find({arc.to, standing});
    const Gap gap = gap_between(box_of(node.place.cell), box_of(arc.from));
    const Ticks walk = least_cost * open_distance(context.moves, gap.across, gap.down, straight_ticks, diagonal_ticks);
    return known == nullptr || node.spent + walk * fine_tick + arc.fine < nodes_[*known].spent;
  });
}

// From a cell to the chunk's goals and links; and to its entrances, unless the matrix has led to those.
void ItinerarySearch::walk_in_chunk(QueryContext& context, const Node& node, const Chunk& chunk) {
  const Cell cell = node.place.cell;
  const ChunkCoord coord = chunk_of(point_of(cell));
  const bool has_goals = goals_->touch(box_of(rect_of(coord, cell.layer)));
  const auto arcs = context.links != nullptr ? context.links->arcs_from(coord, cell.layer) : std::span<const LinkArc>();
  context.work_left -= static_cast<std::int64_t>(arcs.size() / 2);
  if (node.place.way != standing && !has_goals && !may_gain(context, node, arcs, chunk.ground.range.least)) return;

  sweep_->sweeper.load(chunk.ground, context.moves);
  sweep_->sweeper.solve(spot_of(point_of(cell)), sweep_->distances);
  context.work_left -= work_for_a_sweep;
  const auto spent_at = [&](Spot spot) {
    const std::uint32_t ticks = sweep_->distances.at(spot);
    return ticks < no_way ? node.spent + ticks * fine_tick : fine_infinity;
  };

  for (const LinkArc& arc : arcs) {
    const Fine spent = spent_at(spot_of(point_of(arc.from)));
    if (spent != fine_infinity && context.allows(arc))
      offer({arc.to, standing}, spent + arc.fine, node.leg_start, &arc);
  }
  if (node.place.way == standing) {
    for (const Entrance& exit : chunk.graph.entrances) {
      const Fine spent = spent_at(spot_of(exit));
      if (spent != fine_infinity) leave(node, as_cluster(coord), exit, spent + half_step(exit) * fine_tick);
    }
  }
  if (!has_goals) return;
  Spot best;
  Fine least = fine_infinity;
  for_each_spot(goals_->cells_in(coord, cell.layer), [&](Spot spot) {
    if (spent_at(spot) >= least) return;
    best = spot;
    least = spent_at(spot);
  });
  if (least != fine_infinity) offer({cell_at(coord, best, cell.layer), arrived}, least, node.leg_start);
}

ClusterCoord ItinerarySearch::square_at(QueryContext& context, Cell cell) {
  Level level = top_;
  while (level != Level::chunk && is_opened(context, cluster_of(point_of(cell), level), cell.layer))
    level = below(level);
  return cluster_of(point_of(cell), level);
}

bool ItinerarySearch::is_opened(QueryContext& context, ClusterCoord cluster, std::int32_t layer) {
  const Place key{{cluster.x, cluster.y, layer}, static_cast<std::uint8_t>(cluster.level)};
  if (const bool* known = opened_.find(key)) return *known;
  // The margin keeps the detour to a large cluster's few entrances small beside the distance already walked.
  const Box around = box_of(rect_of(cluster, layer)).grown(side_of(cluster.level) / 2);
  const bool holds_start = layer == start_.layer && squared_length(gap_between(around, box_of(start_))) == 0;
  const bool opened = holds_start || goals_->touch(around) ||
                      (context.links != nullptr && context.links->has_end_in(around)) ||
                      !context.view.graph(context.sheet(layer), cluster).routable();
  opened_.insert(key, opened);
  return opened;
}

}  // namespace overland::detail
