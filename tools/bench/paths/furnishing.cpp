// Furnishes a map in several ways, and times the same trips on each by turns with the bare map.
#include "tools/bench/paths/furnishing.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <random>

#include <overland/pathfinder.hpp>

#include "runtime/inspect/inspect.hpp"
#include "tools/cli/output/stopwatch.hpp"
#include "tools/cli/output/table.hpp"

namespace overland::tools::bench {
namespace {

using detail::require;

constexpr int rounds = 7;
// An exact search through many floors takes seconds, or more scratch than it may have.
constexpr double exact_search_micros = 2e6;
constexpr int hop_reach = 6;
constexpr int stairs_to_a_floor = 20;
constexpr int stair_width = 3;
constexpr int longest_fence = 40;
constexpr std::uint64_t most_stacked_cells = std::uint64_t{1} << 27;

class Furnisher {
 public:
  Furnisher(const Terrain& ground, Snapshot bare, std::uint64_t seed)
      : ground_(ground), bare_(std::move(bare)), seed_(seed) {}

  // Doors and jumps: short, two in five one way, and no cheaper than walking over open ground.
  [[nodiscard]] Terrain with_hops(std::size_t count) const {
    Terrain terrain = ground_;
    std::mt19937_64 random(seed_);
    const auto offset = [&] { return static_cast<std::int32_t>(random() % (2 * hop_reach + 1)) - hop_reach; };
    for (const Cell from : seeded_cells(bare_, count, seed_)) {
      Cell to;
      do {
        to = {from.x + offset(), from.y + offset()};
      } while (cost_at(to) == blocked);
      const double cost =
          std::ceil(1.09 * std::hypot(to.x - from.x, to.y - from.y)) * std::max(cost_at(from), cost_at(to));
      terrain.links.push_back({.from = from, .to = to, .cost = cost, .two_way = random() % 5 >= 2});
    }
    return terrain;
  }

  [[nodiscard]] Terrain with_teleporters(std::size_t count) const {
    Terrain terrain = ground_;
    const std::vector<Cell> ends = seeded_cells(bare_, 2 * count, seed_);
    for (std::size_t index = 0; index < count; ++index) terrain.links.push_back({ends[index], ends[count + index]});
    return terrain;
  }

  [[nodiscard]] Terrain with_fences(std::size_t count) const {
    Terrain terrain = ground_;
    std::mt19937_64 random(seed_);
    std::vector<std::pair<Rect, std::uint8_t>> fences;
    for (const Cell first : seeded_cells(bare_, count, seed_)) {
      const auto length = static_cast<std::int32_t>(1 + random() % longest_fence);
      fences.push_back(random() % 2 == 0 ? std::pair(Rect{first.x, first.y, 1, length}, east_wall)
                                         : std::pair(Rect{first.x, first.y, length, 1}, south_wall));
    }
    terrain.read_walls = [fences](const Rect& rect, std::span<std::uint8_t> walls) {
      for (const auto& fence : fences) {
        detail::for_each_cell(detail::overlap(rect, fence.first),
                              [&](detail::Point cell) { walls[detail::index_in(rect, cell)] |= fence.second; });
      }
      return Status{};
    };
    return terrain;
  }

  // Copies of the map, each joined to the next at places of its own.
  [[nodiscard]] Terrain stacked(int floors, bool by_links) const {
    Terrain terrain = ground_;
    terrain.read = [read = ground_.read](Rect rect, std::span<Kind> kinds) {
      rect.layer = 0;
      return read(rect, kinds);
    };
    for (int floor = 1; floor < floors; ++floor) {
      for (Rect area : ground_.areas) {
        area.layer = floor;
        terrain.areas.push_back(area);
      }
      int stairs = 0;
      for (const Cell cell : seeded_cells(bare_, std::size_t{100} * stairs_to_a_floor, seed_ + floor)) {
        if (cost_at({cell.x + 1, cell.y}) == blocked ||
            cell.y + stair_width > bare_.info().bounds.y + bare_.info().bounds.height)
          continue;
        const Cell foot{cell.x, cell.y, floor - 1};
        if (by_links) {
          terrain.links.push_back({foot, {cell.x + 1, cell.y, floor}, static_cast<double>(cost_at(cell))});
        } else {
          terrain.seams.push_back({foot, CellEdge::east, stair_width, floor});
        }
        if (++stairs == stairs_to_a_floor) break;
      }
    }
    return terrain;
  }

 private:
  [[nodiscard]] std::uint8_t cost_at(Cell cell) const {
    std::uint8_t cost = blocked;
    require(bare_.read_costs({cell.x, cell.y, 1, 1}, ProfileId::standard, {&cost, 1}));
    return cost;
  }

  const Terrain& ground_;
  Snapshot bare_;
  std::uint64_t seed_;
};

// The least time of each query over several passes, so that a busy host disturbs a ratio little.
class Passes {
 public:
  Passes(const World& world, std::vector<Query> queries)
      : finder_(world), queries_(std::move(queries)), least_(queries_.size(), std::numeric_limits<double>::max()) {}

  void run() {
    for (std::size_t index = 0; index < queries_.size(); ++index) {
      const Stopwatch watch;
      finder_.find(queries_[index], path_);
      least_[index] = std::min(least_[index], watch.micros());
    }
  }
  [[nodiscard]] double mean() const {
    return std::reduce(least_.begin(), least_.end()) / static_cast<double>(least_.size());
  }

 private:
  Pathfinder finder_;
  Path path_;
  std::vector<Query> queries_;
  std::vector<double> least_;
};

void rate_paths(const World& world, std::span<const Query> queries, FurnishedResult& result) {
  Pathfinder finder(world);
  Path path;
  Path best;
  const Stopwatch watch;
  for (Query query : queries) {
    if (result.rated > 0 && watch.micros() > exact_search_micros) break;
    const PathStatus status = finder.find(query, path);
    query.algorithm = Algorithm::optimal;
    if (finder.find(query, best) == PathStatus::over_budget) break;
    if (status != PathStatus::found || best.status() != status)
      throw detail::Failure(ErrorCode::bad_data,
                            result.name + ": no path from " + cell_text(query.start) + " to " + cell_text(query.goal));
    const double excess = best.cost() > 0 ? 100 * (path.cost() / best.cost() - 1) : 0;
    result.excess.worst = std::max(result.excess.worst, excess);
    result.excess.mean += (excess - result.excess.mean) / static_cast<double>(++result.rated);
  }
}

std::optional<FurnishedResult> measure_furnished(std::string name, const Terrain& terrain, const World& bare,
                                                 std::span<const Trip> trips) {
  const World world = require(World::create(terrain, {.threads = {.count = 1}}));
  Pathfinder finder(world);
  std::vector<Query> flat;
  std::vector<Query> whole;
  std::vector<Query> stretches;
  for (const auto& [start, goal] : trips) {
    const Cell upstairs{goal.x, goal.y, world.snapshot().info().layers - 1};
    if (!require(finder.reachable(start, upstairs))) continue;
    flat.push_back({.start = start, .goal = goal});
    whole.push_back({.start = start, .goal = upstairs});
    stretches.push_back({.start = start, .goal = upstairs, .first_stretch = true});
  }
  if (whole.empty()) return std::nullopt;

  std::array passes{Passes(bare, flat), Passes(world, whole), Passes(world, stretches)};
  for (int round = 0; round < rounds; ++round) std::ranges::for_each(passes, &Passes::run);
  FurnishedResult result{std::move(name), whole.size(), passes[0].mean(), passes[1].mean(), passes[2].mean()};
  rate_paths(world, whole, result);
  return result;
}

}  // namespace

FurnishedMap measure_furnishings(const BenchMap& map, const WorkloadSize& size) {
  const Terrain ground = ground_in_memory(map.load());
  const World bare = require(World::create(ground, {.threads = {.count = 1}}));
  const std::vector<Trip> trips = seeded_trips(bare.snapshot(), size.queries, size.seed);
  const Furnisher furnisher(ground, bare.snapshot(), size.seed + 1);

  const std::uint64_t cells = detail::cell_count(bare.snapshot().info().bounds);
  FurnishedMap results{map.name, {}};
  const auto measure = [&](const std::string& name, const Terrain& terrain) {
    if (auto result = measure_furnished(name, terrain, bare, trips)) results.scenes.push_back(std::move(*result));
  };
  for (const std::size_t count : {100, 5'000, 50'000}) {
    // More than one for every sixteen cells would be no level that a game has.
    if (16 * count <= cells) measure(count_text(count) + " doors and jumps", furnisher.with_hops(count));
  }
  measure("100 teleporters", furnisher.with_teleporters(100));
  measure("300 fences", furnisher.with_fences(300));
  measure("2 floors, by seams", furnisher.stacked(2, false));
  for (int floors = 2; floors <= 64 && floors * cells <= most_stacked_cells; floors *= 2)
    measure(std::to_string(floors) + " floors, by links", furnisher.stacked(floors, true));
  return results;
}

}  // namespace overland::tools::bench
