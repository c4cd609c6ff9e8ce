// Picks cells and trips from a seed or a scenario, and times edits of single cells.
#include "tools/bench/paths/workload.hpp"

#include <algorithm>
#include <map>
#include <random>
#include <utility>

#include <overland/pathfinder.hpp>

#include "runtime/inspect/inspect.hpp"
#include "tools/cli/output/stopwatch.hpp"
#include "tools/import/scenario.hpp"

namespace overland::tools::bench {
namespace {

using detail::Failure;
using detail::require;

constexpr std::size_t tries_for_each = 1000;
constexpr std::size_t coast_samples = 1000;

// The standard fixes this engine's numbers, but not those of its distributions.
using Random = std::mt19937_64;

Cell passable_cell(const Snapshot& snapshot, Random& random) {
  const Rect& bounds = snapshot.info().bounds;
  const auto below = [&](std::int32_t limit) {
    return static_cast<std::int32_t>(random() % static_cast<std::uint64_t>(limit));
  };
  for (std::size_t attempt = 0; !bounds.empty() && attempt < tries_for_each * tries_for_each; ++attempt) {
    const Cell cell{bounds.x + below(bounds.width), bounds.y + below(bounds.height)};
    std::uint8_t cost = blocked;
    require(snapshot.read_costs({cell.x, cell.y, 1, 1}, ProfileId::standard, {&cost, 1}));
    if (cost != blocked) return cell;
  }
  throw Failure(ErrorCode::bad_data, "found no passable cell");
}

bool has_path(Pathfinder& finder, const Trip& trip) {
  return trip.start != trip.goal && require(finder.reachable(trip.start, trip.goal));
}

double time_commit(World& world, Cell cell, Pages pages) {
  Kind kind = 0;
  require(world.snapshot().read_kinds({cell.x, cell.y, 1, 1}, {&kind, 1}));
  Edits block;
  block.set(cell, 0);
  Edits restore;
  restore.set(cell, kind);

  if (pages == Pages::cold) require(world.evict());
  const Stopwatch watch;
  require(world.commit(block));
  const double micros = watch.micros();
  require(world.commit(restore));
  return micros;
}

}  // namespace

std::vector<Cell> seeded_cells(const Snapshot& snapshot, std::size_t count, std::uint64_t seed) {
  Random random(seed);
  std::vector<Cell> cells(count);
  for (Cell& cell : cells) cell = passable_cell(snapshot, random);
  return cells;
}

std::vector<Trip> seeded_trips(const Snapshot& snapshot, std::size_t count, std::uint64_t seed) {
  Random random(seed);
  Pathfinder finder(snapshot);
  std::vector<Trip> trips;
  for (std::size_t attempt = 0; trips.size() < count && attempt < count * tries_for_each; ++attempt) {
    const Trip trip{passable_cell(snapshot, random), passable_cell(snapshot, random)};
    if (has_path(finder, trip)) trips.push_back(trip);
  }
  if (trips.empty()) throw Failure(ErrorCode::bad_data, "found no two cells with a path between them");
  return trips;
}

std::vector<Trip> scenario_trips(const Snapshot& snapshot, const std::filesystem::path& file, std::size_t count) {
  const Scenario scenario = read_scenario(file);
  const Rect& bounds = snapshot.info().bounds;
  if (scenario.dynamic || scenario.width != bounds.width || scenario.height != bounds.height) {
    throw Failure(ErrorCode::bad_data, file.string() + ": not a static scenario for a map of this size");
  }
  Pathfinder finder(snapshot);
  std::vector<Trip> all;
  for (const auto& step : scenario.steps) {
    const auto& query = std::get<ScenarioQuery>(step);
    if (const Trip trip{query.start, query.goal}; has_path(finder, trip)) all.push_back(trip);
  }
  if (all.empty()) throw Failure(ErrorCode::bad_data, file.string() + ": none of its queries has a path");
  std::vector<Trip> trips(std::min(count, all.size()));
  for (std::size_t i = 0; i < trips.size(); ++i) trips[i] = all[(2 * i + 1) * all.size() / (2 * trips.size())];
  return trips;
}

Trip coast_to_coast(const Snapshot& snapshot, std::uint64_t seed) {
  Pathfinder finder(snapshot);
  std::map<std::pair<std::uint64_t, std::uint64_t>, std::vector<Cell>> by_region;
  for (const Cell cell : seeded_cells(snapshot, coast_samples, seed)) {
    const Region region = require(finder.region(cell)).value();
    by_region[{region.high, region.low}].push_back(cell);
  }
  const auto largest = std::ranges::max_element(by_region, {}, [](const auto& entry) { return entry.second.size(); });
  const auto [west, east] = std::ranges::minmax(largest->second, {}, &Cell::x);
  return {west, east};
}

Timing time_commits(World& world, std::span<const Cell> cells, Pages pages) {
  if (pages == Pages::resident) {
    for (const Cell cell : cells) time_commit(world, cell, pages);
  }
  std::vector<double> micros;
  for (const Cell cell : cells) micros.push_back(time_commit(world, cell, pages));
  return Timing::of(std::move(micros));
}

}  // namespace overland::tools::bench
