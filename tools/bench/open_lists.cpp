// Measures three open lists under one search, and the solvers for one chunk beside each other.
#include <benchmark/benchmark.h>

#include <array>
#include <bit>
#include <memory>
#include <string>
#include <vector>

#include "hpa/queries/bucket_queue.hpp"
#include "hpa/queries/cell_scan.hpp"
#include "runtime/access.hpp"
#include "runtime/search/searcher.hpp"
#include "tools/bench/rival_open_lists.hpp"
#include "tools/generate/generate.hpp"

namespace overland::tools {
namespace {

using namespace detail;

constexpr std::size_t pair_count = 16;
using CellPair = std::array<Cell, 2>;

// A generated world, with pairs of cells that are connected.
struct Course {
  Course(const Terrain& terrain, const Rect& within, int least_apart) : world(require(World::create(terrain))) {
    Pathfinder finder(world);
    for (std::uint64_t seed = 0; pairs.size() < pair_count; seed += 2) {
      const auto cell = [&](std::uint64_t bits) {
        return Cell{within.x + static_cast<int>(bits % within.width),
                    within.y + static_cast<int>((bits >> 32) % within.height)};
      };
      const CellPair pair{cell(scrambled(seed)), cell(scrambled(seed + 1))};
      if (steps_between(point_of(pair[0]), point_of(pair[1])) >= least_apart &&
          require(finder.reachable(pair[0], pair[1])))
        pairs.push_back(pair);
    }
  }

  World world;
  std::vector<CellPair> pairs;
};

// A* on a flat grid with a blocked rim, so that little but the open list is measured.
template <class Open>
class FlatSearch {
 public:
  explicit FlatSearch(const Snapshot& snapshot) : side_(snapshot.info().bounds.width + 2), costs_(side_ * side_) {
    require(snapshot.read_costs({-1, -1, side_, side_}, ProfileId::standard, costs_));
    cells_.resize(costs_.size());
  }

  Fine cost(const CellPair& pair, bool guided) {
    seen_ += 2;
    const std::uint32_t closed = seen_ + 1;
    const auto offer = [&](int node, Fine spent) {
      State& cell = cells_[node];
      if (cell.mark == closed || (cell.mark == seen_ && cell.spent <= spent)) return;
      cell = {spent, seen_};
      const Fine rest = guided ? open_distance(Moves::eight, node % side_ - 1 - pair[1].x, node / side_ - 1 - pair[1].y,
                                               fine_unit, 2 * fine_diagonal)
                               : 0;
      open_.push(spent + rest, static_cast<std::uint32_t>(node));
    };
    open_.reset(fine_unit);
    offer(node_of(pair[0]), 0);
    for (;;) {
      const auto node = static_cast<int>(open_.pop().node);
      if (node == node_of(pair[1])) return cells_[node].spent;
      if (std::exchange(cells_[node].mark, closed) == closed) continue;
      for (const Step step : all_steps) {
        const int next = node + step.dy * side_ + step.dx;
        if (costs_[next] == blocked || costs_[node + step.dx] == blocked || costs_[next - step.dx] == blocked) continue;
        offer(next,
              cells_[node].spent + (costs_[node] + costs_[next]) * (step.diagonal() ? fine_diagonal : fine_straight));
      }
    }
  }

 private:
  struct State {
    Fine spent = 0;
    std::uint32_t mark = 0;
  };
  [[nodiscard]] int node_of(Cell cell) const { return (cell.y + 1) * side_ + cell.x + 1; }

  int side_;
  std::vector<std::uint8_t> costs_;
  std::vector<State> cells_;
  std::uint32_t seen_ = 0;
  Open open_;
};

// Each iteration runs every pair of the course.
template <class Run>
void add(const std::string& name, const std::shared_ptr<const Course>& course, benchmark::TimeUnit unit, Run run) {
  benchmark::RegisterBenchmark(name.c_str(), [course, run](benchmark::State& state) {
    while (state.KeepRunningBatch(pair_count))
      for (const CellPair& pair : course->pairs) benchmark::DoNotOptimize(run(pair));
  })->Unit(unit);
}

template <class Open>
void add_open_list(const std::string& name, const std::shared_ptr<const Course>& course, bool guided) {
  const auto search = std::make_shared<FlatSearch<Open>>(course->world.snapshot());
  FlatSearch<BucketQueue> shipped(course->world.snapshot());
  if (search->cost(course->pairs[0], guided) != shipped.cost(course->pairs[0], false))
    throw Failure(ErrorCode::bad_data, name + " finds another cost");
  add(name, course, benchmark::kMillisecond,
      [search, guided](const CellPair& pair) { return search->cost(pair, guided); });
}

void add_open_lists(const std::string& name, const Terrain& terrain) {
  const auto course = std::make_shared<const Course>(terrain, terrain.areas.front(), 100);
  for (const bool guided : {true, false}) {
    const std::string prefix = "open_list/" + name + (guided ? "/astar/" : "/dijkstra/");
    add_open_list<IndexedHeap>(prefix + "indexed_heap", course, guided);
    add_open_list<RadixHeap>(prefix + "radix_heap", course, guided);
    add_open_list<BucketQueue>(prefix + "bucket_queue", course, guided);
  }
}

// The world is cut down to one chunk, which confines the searches to it. The sweep gives the distance of every cell.
void add_chunk_solvers(const std::string& name, Terrain terrain, int side) {
  const ChunkCoord chunk{8, 8};
  const Rect square = rect_of(chunk, 0);
  terrain.areas = {square};
  const auto course = std::make_shared<const Course>(terrain, Rect{square.x + 1, square.y + 1, side, side}, side / 2);
  const std::string prefix = "chunk/" + name + "/within_" + std::to_string(side) + "/";

  struct Scratch {
    Searcher searcher;
    Goals goals;
    PathData path;
    Sweeper sweeper;
    ChunkDistances distances;
  };
  const auto scratch = std::make_shared<Scratch>();
  const Snapshot snapshot = course->world.snapshot();
  scratch->searcher.turn_to(Access::version(snapshot));
  QueryContext& context = scratch->searcher.prepare({});
  add(prefix + "sweep", course, benchmark::kMicrosecond, [scratch, &context, chunk](const CellPair& pair) {
    scratch->sweeper.load(context.view.chunk({}, chunk).ground, context.moves);
    scratch->sweeper.solve(spot_of(point_of(pair[0])), scratch->distances);
    return scratch->distances.at(spot_of(point_of(pair[1])));
  });
  for (const Algorithm algorithm : {Algorithm::astar, Algorithm::bfs}) {
    add(prefix + (algorithm == Algorithm::astar ? "astar" : "bfs"), course, benchmark::kMicrosecond,
        [scratch, &context, algorithm](const CellPair& pair) {
          scratch->goals.assign(box_of(pair[1]));
          return scratch->searcher.navigator().cells().find(context, pair[0], scratch->goals, {algorithm}).finish();
        });
  }
  for (const Algorithm algorithm : {Algorithm::hierarchy, Algorithm::astar}) {
    add(prefix + (algorithm == Algorithm::astar ? "query_by_astar" : "default_query"), course, benchmark::kMicrosecond,
        [scratch, algorithm](const CellPair& pair) {
          return scratch->searcher.find({.start = pair[0], .goal = pair[1], .algorithm = algorithm}, scratch->path,
                                        false);
        });
  }
}

}  // namespace
}  // namespace overland::tools

int main(int argc, char** argv) {
  using namespace overland::tools;
  benchmark::Initialize(&argc, argv);
  if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 2;
  const std::array<std::pair<std::string, Generator>, 3> kinds{
      {{"noise", Generator::random}, {"rooms", Generator::rooms}, {"continent", Generator::continent}}};
  for (const auto& [name, generator] : kinds) {
    const overland::Terrain terrain = generate_terrain({.generator = generator, .width = 512, .height = 512});
    add_open_lists(name, terrain);
    for (const int side : {4, 10, 30}) add_chunk_solvers(name, terrain, side);
  }
  benchmark::RunSpecifiedBenchmarks();
  benchmark::Shutdown();
}
