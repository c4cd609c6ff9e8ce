// Times each method on the same queries and edits, and grades its paths against Boost.Graph's.
#include "tools/bench/paths/comparison.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "runtime/inspect/inspect.hpp"
#include "tools/bench/paths/contender.hpp"
#include "tools/bench/paths/heap_meter.hpp"
#include "tools/cli/output/stopwatch.hpp"

namespace overland::tools::bench {
namespace {

constexpr double warm_up_micros = 200'000;

struct Run {
  MethodResult result;
  std::vector<Answer> answers;
};

Baked time_bake(const Terrain& terrain, const std::filesystem::path& file) {
  const Stopwatch watch;
  const BakeReport report = detail::require(bake(terrain, file, {.threads = {.count = 1}}));
  return {watch.micros(), report.file_bytes};
}

// Backwards, so that the timed queries are new to the processor's predictors.
void warm_up(Contender& contender, std::span<const Trip> trips) {
  const Stopwatch watch;
  for (auto trip = trips.rbegin(); trip != trips.rend() && watch.micros() < warm_up_micros; ++trip) {
    contender.search({trip->goal, trip->start});
  }
}

Run run_method(Method method, Arena& arena, std::span<const Trip> trips, std::span<const Cell> edits) {
  Run run;
  run.answers.reserve(trips.size());
  std::vector<double> micros;
  micros.reserve(trips.size());
  try {
    const HeapMeter heap;
    const std::unique_ptr<Contender> contender = make_contender(method, arena);
    warm_up(*contender, trips);
    for (const Trip& trip : trips) {
      const Stopwatch watch;
      contender->search(trip);
      micros.push_back(watch.micros());
      run.answers.push_back(contender->answer());
    }
    run.result.heap_bytes = heap.growth();
    run.result.query = Timing::of(std::move(micros));
    run.result.bake = contender->bake();
    run.result.repair = contender->time_repairs(edits);
  } catch (const detail::Failure& failure) {
    run = {};
    run.result.refusal = failure.what();
  }
  return run;
}

MethodResult graded(const Run& run, std::span<const Answer> optimal) {
  MethodResult result = run.result;
  std::vector<double> excesses;
  for (std::size_t i = 0; i < run.answers.size(); ++i) {
    const Answer& answer = run.answers[i];
    if (answer.outcome == Answer::Ending::partial) ++result.partial;
    if (answer.outcome == Answer::Ending::failed) ++result.failed;
    if (answer.through_walls) ++result.through_walls;
    if (answer.outcome == Answer::Ending::found && optimal[i].outcome == Answer::Ending::found) {
      excesses.push_back(100 * (answer.cost / optimal[i].cost - 1));
    }
  }
  if (!excesses.empty()) {
    result.excess = {std::reduce(excesses.begin(), excesses.end()) / static_cast<double>(excesses.size()),
                     std::ranges::max(excesses)};
  }
  return result;
}

}  // namespace

MapResult compare_methods(const BenchMap& map, const WorkloadSize& size, int detour_tile_side,
                          const std::filesystem::path& world_file) {
  const Baked baked = time_bake(ground_in_memory(map.load()), world_file);
  const Snapshot snapshot = detail::require(World::open(world_file, {.threads = {.count = 1}})).snapshot();
  Arena arena{world_file, baked, cost_grid_of(snapshot), detour_tile_side};
  const std::vector<Trip> trips = map.scenario.empty() ? seeded_trips(snapshot, size.queries, size.seed)
                                                       : scenario_trips(snapshot, map.scenario, size.queries);
  const std::vector<Cell> edits = seeded_cells(snapshot, size.edits, size.seed + 1);

  std::vector<Run> runs;
  for (const MethodInfo& info : all_methods) runs.push_back(run_method(info.method, arena, trips, edits));

  MapResult result{map.name, arena.grid.bounds, trips.size(), !map.scenario.empty(), {}};
  const std::vector<Answer>& optimal = runs[static_cast<std::size_t>(Method::boost_astar)].answers;
  std::ranges::transform(runs, result.methods.begin(), [&](const Run& run) { return graded(run, optimal); });
  return result;
}

}  // namespace overland::tools::bench
