// overland-bench-levels: baking, walking and rebaking 3D levels, beside Recast and Detour, on one thread.
#include <algorithm>
#include <limits>
#include <numeric>
#include <ostream>
#include <random>

#include <overland/overland.hpp>

#include "examples/cpp/town.hpp"
#include "runtime/inspect/inspect.hpp"
#include "tools/bench/peers/level_navmesh.hpp"
#include "tools/bench/scratch_folder.hpp"
#include "tools/cli/options/process.hpp"
#include "tools/cli/output/stopwatch.hpp"
#include "tools/cli/output/table.hpp"
#include "tools/cli/program.hpp"
#include "tools/import/mesh/mesh_file.hpp"

namespace overland::tools::bench {
namespace {

using detail::require;
constexpr int passes = 3;
const Threads one_thread{.count = 1};

template <class Work>
double micros_taken(const Work& work) {
  const Stopwatch clock;
  work();
  return clock.micros();
}

GeometrySource town_source(double side, std::optional<town::Lot> razed = {}) {
  return {.bounds = {{0, 0}, {side, side}},
          .read = [razed](const WorldBox& area, Geometry& tile) { return town::add_scene(area, tile, razed); }};
}

double flat_length(const auto& points) {
  double length = 0;
  for (std::size_t index = 1; index < points.size(); ++index)
    length += std::hypot(points[index].x - points[index - 1].x, points[index].y - points[index - 1].y);
  return length;
}

// One level, baked by both.
class Contest {
 public:
  Contest(std::string name, const GeometrySource& source, const std::filesystem::path& file, std::vector<Row>& rows)
      : name_(std::move(name)), bounds_(source.bounds), rows_(rows), navmesh_(source) {
    const double ours = micros_taken([&] { require(bake_geometry(source, file, {.threads = one_thread})); });
    add_times("bake", ours, micros_taken([&] { navmesh_.build(source, bounds_); }));
    const std::uint64_t bytes = std::filesystem::file_size(file);
    const std::uint64_t their_bytes = data_bytes_of(navmesh_.mesh());
    rows_.push_back({name_, "size", bytes_text(bytes), bytes_text(their_bytes),
                     fixed_text(static_cast<double>(their_bytes) / static_cast<double>(bytes), 2)});
    world_ = require(World::open(file, {.threads = one_thread}));
  }

  void walk(std::size_t count) {
    Pathfinder finder(*world_);
    const dtQueryFilter filter;
    DetourSearch search(navmesh_.mesh(), filter);
    WalkPath path;
    std::vector<Vec2> corners;
    const auto by_detour = [&](const WalkQuery& query) {
      const auto point = [](Position at) {
        return std::array{static_cast<float>(at.x), static_cast<float>(at.height), static_cast<float>(at.y)};
      };
      return search.find_between(point(query.start), point(query.goal), corners) == DetourOutcome::found;
    };
    std::vector<WalkQuery> queries = random_queries(finder, count);
    std::erase_if(queries, [&](const WalkQuery& query) { return !by_detour(query); });
    if (queries.empty()) refuse(name_ + ": Detour joins none of the pairs");

    const auto mean_micros = [&](const auto& answer) {
      std::vector<double> least(queries.size(), std::numeric_limits<double>::infinity());
      for (int pass = 0; pass < passes; ++pass)
        for (std::size_t index = 0; index < queries.size(); ++index)
          least[index] = std::min(least[index], micros_taken([&] { answer(queries[index]); }));
      return std::accumulate(least.begin(), least.end(), 0.0) / static_cast<double>(least.size());
    };
    add_times("path, mean of " + count_text(queries.size()),
              mean_micros([&](const WalkQuery& query) { finder.walk(query, path); }), mean_micros(by_detour));
    double ours = 0;
    double theirs = 0;
    for (const WalkQuery& query : queries) {
      finder.walk(query, path);
      by_detour(query);
      ours += flat_length(path.waypoints());
      theirs += flat_length(corners);
    }
    rows_.push_back(
        {name_, "length of them all", fixed_text(ours, 0), fixed_text(theirs, 0), fixed_text(theirs / ours, 3)});
  }

  // Each house along the diagonal in turn, with the making of its geometry.
  void raze_houses() {
    double ours = 0;
    double theirs = 0;
    const int houses = static_cast<int>(bounds_.high.x / town::lot_side);
    for (int index = 0; index < houses; ++index) {
      const WorldBox house = town::Lot{index, index}.house();
      const GeometrySource razed = town_source(bounds_.high.x, town::Lot{index, index});
      ours += micros_taken([&] {
        Geometry scene;
        require(razed.read(surroundings(world_->snapshot().info(), house), scene));
        Edits edits;
        rebake(edits, house, std::move(scene));
        require(world_->commit(edits));
      });
      theirs += micros_taken([&] { navmesh_.build(razed, house); });
    }
    add_times("razing a house", ours / houses, theirs / houses);
  }

 private:
  void add_times(const std::string& figure, double ours, double theirs) {
    rows_.push_back({name_, figure, time_text(ours), time_text(theirs), fixed_text(theirs / ours, 2)});
  }

  // Starts are evenly spread over all floors, and goals over all that can be reached from them.
  std::vector<WalkQuery> random_queries(Pathfinder& finder, std::size_t count) const {
    const Snapshot snapshot = world_->snapshot();
    const Rect cells = snapshot.info().bounds;
    std::mt19937_64 random(1);
    std::vector<WalkQuery> queries;
    for (std::size_t tries = 0; queries.size() < count && tries < 1000 * count; ++tries) {
      const auto below = [&](int end) { return static_cast<std::int32_t>(random() % static_cast<std::uint64_t>(end)); };
      const Cell cell{cells.x + below(cells.width), cells.y + below(cells.height), below(snapshot.info().layers)};
      if (!require(finder.region(cell))) continue;
      const Position start = require(snapshot.position_of(cell));
      const double across = std::hypot(bounds_.high.x - bounds_.low.x, bounds_.high.y - bounds_.low.y);
      if (const auto goal = require(finder.random_position(start, across, random())))
        queries.push_back({start, goal->position});
    }
    return queries;
  }

  std::string name_;
  WorldBox bounds_;
  std::vector<Row>& rows_;
  LevelNavmesh navmesh_;
  std::optional<World> world_;
};

class LevelsCommand final : public Command {
 public:
  void declare(Options& options) override {
    options
        .value("MESHES", "", "OBJ, glTF or GLB files, with y up (default: a generated town)",
               [this](std::string_view text) { meshes_.emplace_back(text); })
        .repeatable = true;
    options.number("--side", "METRES", "Of the town (default 900)", side_, 100, 4000);
    options.number("--queries", "N", "Pairs to try on each level (default 500)", queries_, 1, 1'000'000);
  }

  Exit run(Console& console) override {
    const ScratchFolder scratch;
    const std::filesystem::path file = scratch.path() / "level.world";
    std::vector<Row> rows{{"level", "figure", "overland", "Recast", "ratio"}};
    if (meshes_.empty()) {
      Contest contest("town of " + std::to_string(side_) + " m", town_source(side_), file, rows);
      contest.walk(queries_);
      contest.raze_houses();
    }
    for (const std::filesystem::path& mesh : meshes_) {
      const Geometry level = read_mesh_file(mesh, {});
      const GeometrySource source{
          .bounds = level.bounds().value_or(WorldBox{}),
          .read = [&level](const WorldBox& area, Geometry& tile) { return tile.add(level, area); }};
      Contest(plain_text(mesh.stem().string()), source, file, rows).walk(queries_);
    }
    print_table(console.out, rows, 2);
    return Exit::done;
  }

 private:
  std::vector<std::filesystem::path> meshes_;
  int side_ = 900;
  std::size_t queries_ = 500;
};

Exit run_benchmark(std::span<const std::string> words, Console& console) {
  const CommandEntry entry{.name = "bench-levels",
                           .summary = "Measure bakes, paths and rebakes of 3D levels beside Recast and Detour",
                           .make = []() -> std::unique_ptr<Command> { return std::make_unique<LevelsCommand>(); },
                           .program = "overland-bench-levels"};
  return run_command(entry, words, console);
}

}  // namespace
}  // namespace overland::tools::bench

int main(int argc, char** argv) {
  return overland::tools::run_process(argc, argv, overland::tools::bench::run_benchmark);
}
