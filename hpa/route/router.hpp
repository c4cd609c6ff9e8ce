// Chooses the chunks that a path will cross: up the levels from both ends, across, and down again.
#pragma once
#include <array>
#include <cstdint>
#include <vector>

#include "chunks/kernel/sweep.hpp"
#include "hpa/route/level_search.hpp"
#include "hpa/search/search_context.hpp"
#include "hpa/search/walk.hpp"

namespace overland::detail {

// Chunks in the order that a way passes them; one may come twice.
struct Corridor {
  struct Stop {
    ChunkCoord chunk;
    Point exit;  // the cell where the abstract way leaves the chunk, or ends
  };
  std::vector<Stop> stops;
  std::vector<ChunkCoord> alternatives;  // further chunks that a better way might pass
};

// Scratch for one thread. It is large: keep it off the stack.
template <class Cost>
class Router {
 public:
  // Searches the level that suits the distance. Gives `never` if Cost is too narrow for the answer.
  Task<Ticks> cross(SearchContext& context, Leg leg);
  // Narrows that route until it is on `level` or below. With `waypoints`, only its beginning: cells that the rest
  // passes are pushed there, the goal first. Gives false if Cost is too narrow.
  Task<bool> narrow(SearchContext& context, Level level, std::vector<Point>* waypoints);
  // Of a route narrowed to chunks.
  void list_stops(SearchContext& context, Corridor& corridor);
  // Entrances make each way seem some cells longer than it is, so on a short route the wrong one may have won.
  // Lists the chunks of the ways that came close. Call it straight after `list_stops`.
  Task<> list_alternatives(SearchContext& context, Corridor& corridor);
  // Of a route on level 1, with no further search: the chunks of its passages, in no order and perhaps repeated.
  // Gives false if the route is on another level, has more than `most_hops`, or passes cells of differing cost.
  bool list_uniform_chunks(SearchContext& context, std::size_t most_hops, std::vector<ChunkCoord>& chunks);

 private:
  // The two ends as one level sees them.
  struct Ends {
    Terminal<Cost> start;
    Terminal<Cost> goal;
    Ticks direct = never;  // the cost of a way within one square, if both ends are in it
  };

  void join_chunks(SearchContext& context);
  Task<Outcome> climb(SearchContext& context, Level level);
  void gather(SearchContext& context, LevelSearch<Cost>& flood, const Terminal<Cost>& below, Terminal<Cost>& above);
  void cut_short(SearchContext& context, std::vector<Point>& waypoints);
  void open_passages(SearchContext& context);
  [[nodiscard]] Guide guide(Point goal) const;
  [[nodiscard]] Ends& ends(Level level) { return ends_[number(level)]; }

  Leg leg_;
  Moves moves_ = Moves::eight;
  std::uint8_t least_cost_ = 1;
  std::array<Ends, number(Level::highest) + 1> ends_;
  LevelSearch<Cost> search_;
  std::array<LevelSearch<Cost>, 2> floods_;  // of the chunks around the goal and the start
  std::vector<Hop> hops_;
  std::vector<Hop> end_hops_;
  Sweeper sweeper_;
  ChunkDistances distances_;
};

}  // namespace overland::detail
