// Adapts overland, Boost.Graph and Detour to the benchmark's interface.
#include "tools/bench/paths/contender.hpp"

#include <utility>

#include <overland/pathfinder.hpp>

#include "runtime/inspect/inspect.hpp"
#include "tools/bench/peers/boost_search.hpp"
#include "tools/bench/peers/navmesh.hpp"
#include "tools/cli/output/stopwatch.hpp"

namespace overland::tools::bench {
namespace {

using Ending = Answer::Ending;

constexpr float demo_outline_error = 1.3F;
// In cells. Less than this inside walls is rounding, on a line that grazes a corner.
constexpr double wall_tolerance = 0.05;
// An intricate tile is so slow to rebuild that the edits are cut short.
constexpr double longest_repairs_micros = 2e6;

class OverlandContender final : public Contender {
 public:
  OverlandContender(const Arena& arena, const Query& query)
      : arena_(&arena),
        query_(query),
        world_(detail::require(World::open(arena.world_file, {.threads = {.count = 1}}))),
        finder_(world_) {
    // The peers hold the whole map, so this does too: reading the costs loads every chunk.
    cost_grid_of(world_.snapshot());
  }

  void search(const Trip& trip) override {
    query_.start = trip.start;
    query_.goal = trip.goal;
    finder_.find(query_, path_);
  }
  [[nodiscard]] Answer answer() const override {
    return {path_.status() == PathStatus::found ? Ending::found : Ending::failed, path_.cost()};
  }
  [[nodiscard]] std::optional<Baked> bake() const override {
    return is_default() ? std::optional(arena_->world_bake) : std::nullopt;
  }
  std::optional<Timing> time_repairs(std::span<const Cell> cells) override {
    return is_default() ? std::optional(time_commits(world_, cells, Pages::resident)) : std::nullopt;
  }

 private:
  // The other modes share its world, and so its bake and its repairs.
  [[nodiscard]] bool is_default() const { return query_.algorithm == Algorithm::hierarchy && !query_.smooth; }

  const Arena* arena_;
  Query query_;
  World world_;
  Pathfinder finder_;
  Path path_;
};

class BoostContender final : public Contender {
 public:
  explicit BoostContender(CostGrid grid) : grid_(std::move(grid)), search_(grid_) {}

  void search(const Trip& trip) override { cost_ = search_.astar(trip.start, trip.goal, cells_); }
  [[nodiscard]] Answer answer() const override { return cost_ ? Answer{Ending::found, *cost_} : Answer{}; }

 private:
  CostGrid grid_;  // a copy, so that it counts as this method's memory
  BoostSearch search_;
  std::vector<Cell> cells_;
  std::optional<double> cost_;
};

class DetourContender final : public Contender {
 public:
  DetourContender(CostGrid& grid, const NavmeshOptions& options)
      : grid_(&grid), navmesh_(grid, options), bake_{since_start_.micros(), navmesh_.data_bytes()}, search_(navmesh_) {}

  void search(const Trip& trip) override { outcome_ = search_.find(trip.start, trip.goal, points_); }
  [[nodiscard]] Answer answer() const override {
    if (outcome_ != DetourOutcome::found) {
      return {outcome_ == DetourOutcome::partial ? Ending::partial : Ending::failed};
    }
    const LineCost line = cost_along(*grid_, points_);
    return {Ending::found, line.cost, line.inside_blocked > wall_tolerance};
  }
  [[nodiscard]] std::optional<Baked> bake() const override { return bake_; }

  std::optional<Timing> time_repairs(std::span<const Cell> cells) override {
    std::vector<double> micros;
    const Stopwatch all;
    for (const Cell cell : cells) {
      if (all.micros() > longest_repairs_micros) break;
      micros.push_back(time_repair(cell));
      navmesh_.rebuild_tile(cell);
    }
    return Timing::of(std::move(micros));
  }

 private:
  // Leaves the grid as it was, even if Detour cannot hold the new tile.
  double time_repair(Cell cell) {
    std::uint8_t& cost = grid_->costs[grid_->index_of(cell)];
    const std::uint8_t before = std::exchange(cost, blocked);
    const Stopwatch watch;
    const auto status = detail::guarded<Status>([&] {
      navmesh_.rebuild_tile(cell);
      return Status{};
    });
    const double micros = watch.micros();
    cost = before;
    detail::require(status);
    return micros;
  }

  CostGrid* grid_;
  Stopwatch since_start_;
  Navmesh navmesh_;
  Baked bake_;
  DetourSearch search_;
  std::vector<Vec2> points_;
  DetourOutcome outcome_ = DetourOutcome::failed;
};

}  // namespace

std::unique_ptr<Contender> make_contender(Method method, Arena& arena) {
  Query query;
  NavmeshOptions navmesh{.tile_side = arena.detour_tile_side};
  switch (method) {
    case Method::hierarchy:
      break;
    case Method::smoothed:
      query.smooth = true;
      break;
    case Method::optimal:
      query.algorithm = Algorithm::optimal;
      break;
    case Method::jps:
      if (distinct_costs(arena.grid).size() > 1) {
        throw detail::Failure(ErrorCode::invalid_argument, "JPS does not apply to weighted terrain");
      }
      query.algorithm = Algorithm::jps;
      break;
    case Method::astar:
      query.algorithm = Algorithm::astar;
      break;
    case Method::boost_astar:
      return std::make_unique<BoostContender>(arena.grid);
    case Method::detour_simplified:
      navmesh.outline_error = demo_outline_error;
      [[fallthrough]];
    case Method::detour:
      return std::make_unique<DetourContender>(arena.grid, navmesh);
  }
  return std::make_unique<OverlandContender>(arena, query);
}

}  // namespace overland::tools::bench
