// Chooses which links to take and which goal to go to, by A* over entrances of mixed levels.
#pragma once
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "chunks/base/flat_map.hpp"
#include "chunks/kernel/sweep.hpp"
#include "hpa/search/bucket_queue.hpp"
#include "hpa/search/heuristic.hpp"

namespace overland::detail {

// Steps alone lead from the start to the first arc, from each to the next, and from the last to the goal.
struct Itinerary {
  std::vector<const LinkArc*> arcs;
  Cell goal;
  Fine cost = 0;  // by way of entrances, so somewhat high
};

// A cluster is crossed by its matrix unless the start, a goal or a link is in or near it; then its children are
// looked at in the same way. Scratch for one thread.
class ItinerarySearch {
 public:
  // A goal must be reachable. The answer is good until the next call.
  Task<const Itinerary*> find(QueryContext& context, Cell start, const Goals& goals);

 private:
  // The ways to be at a cell: half a step short of it, coming in over a `Side`, or one of these.
  static constexpr std::uint8_t standing = 4;
  static constexpr std::uint8_t arrived = 5;

  struct Place {
    Cell cell;
    std::uint8_t way = standing;
    friend bool operator==(const Place&, const Place&) = default;
  };
  struct PlaceKeyHash {
    std::size_t operator()(const Place& place) const {
      return PlaceHash{}(place.cell) + static_cast<std::size_t>(place.cell.layer * 16 + place.way) * 97;
    }
  };
  struct Node {
    Place place;
    bool closed = false;
    std::uint32_t leg_start = 0;   // the node where the walk to this one began
    const LinkArc* arc = nullptr;  // the link that ends here
    Fine spent = 0;
    Fine rest = 0;
  };
  struct ChunkSweep {
    Sweeper sweeper;
    ChunkDistances distances;
  };

  void offer(const Place& place, Fine spent, std::uint32_t leg_start, const LinkArc* arc = nullptr);
  void queue(std::uint32_t node);
  void grow_greedier();
  void expand(QueryContext& context, std::uint32_t index);
  void cross(const Node& node, ClusterCoord square, const EntranceGraph& graph, std::size_t entrance);
  void leave(const Node& node, ClusterCoord square, const Entrance& exit, Fine spent);
  void walk_in_chunk(QueryContext& context, const Node& node, const Chunk& chunk);
  bool may_gain(const QueryContext& context, const Node& node, std::span<const LinkArc> arcs, Fine least_cost);
  ClusterCoord square_at(QueryContext& context, Cell cell);
  bool is_opened(QueryContext& context, ClusterCoord cluster, std::int32_t layer);

  Cell start_;
  const Goals* goals_ = nullptr;
  Level top_ = Level::page;
  double weight_ = 1;
  Fine step_ = 0;
  CostToGo cost_to_go_;
  BucketQueue open_;
  std::vector<Node> nodes_;
  FlatMap<Place, std::uint32_t, PlaceKeyHash> node_at_;
  FlatMap<Place, bool, PlaceKeyHash> opened_;  // by cluster, layer and level
  std::unique_ptr<ChunkSweep> sweep_;          // made when first needed
  Itinerary itinerary_;
};

}  // namespace overland::detail
