// overland-bench-worst: how far above the optimum the default path can be.
#include <algorithm>
#include <functional>
#include <ostream>

#include "runtime/inspect/inspect.hpp"
#include "tools/bench/worst/climber.hpp"
#include "tools/cli/options/process.hpp"
#include "tools/cli/options/world_source.hpp"
#include "tools/cli/output/table.hpp"
#include "tools/cli/program.hpp"

namespace overland::tools::bench {
namespace {

Row row_of(std::string found_by, const Trial& trial) {
  std::string ends = cell_text(trial.start) + " to";
  for (const Cell goal : trial.goals) ends += " " + cell_text(goal);
  return {std::move(found_by), ends, fixed_text(trial.optimum, 1), fixed_text(100 * trial.excess, 2)};
}

class WorstCommand final : public Command {
 public:
  void declare(Options& options) override {
    options.number("--queries", "N", "Random queries that have a path (default 20000)", queries_, 1, 10'000'000);
    options.number("--climbs", "N", "From how many of the worst to climb (default 10)", climbs_, 0, 1000);
    options.number("--steps", "N", "In each climb (default 500)", steps_, 1, 1'000'000);
    options.number("--seed", "N", "Of the queries and the climbs (default 1)", seed_, 0, ~std::uint64_t{0});
    options.file("--keep", "FILE", "Write the edits of the worst case as a save", kept_);
    world_.declare(options);
  }

  Exit run(Console& console) override {
    world_.protect_from(kept_);
    World world = world_.open(console);
    if (world.snapshot().info().bounds.empty()) refuse("the world is empty");
    Climber climber(world, seed_);
    std::vector<Trial> trials;
    for (std::size_t tries = 0; trials.size() < queries_ && tries < 1000 * queries_; ++tries)
      if (Trial trial = climber.draw(); trial.excess >= 0) trials.push_back(std::move(trial));
    if (trials.empty()) refuse("no random query has a path");
    std::ranges::stable_sort(trials, std::greater<>(), &Trial::excess);
    std::vector<Row> rows{{"the worst found by", "query", "optimum", "excess in percent"},
                          row_of(count_text(trials.size()) + " random queries", trials.front())};

    trials.resize(std::min(trials.size(), climbs_));
    const std::vector<std::byte> untouched = detail::require(world.save_to_memory());
    for (const bool edits : {false, true}) {
      Trial worst;
      for (Trial& trial : trials) {
        trial = climber.climb(trial, steps_, edits);
        if (edits && trial.excess > worst.excess && !kept_.empty()) detail::require(world.save(kept_));
        if (trial.excess > worst.excess) worst = trial;
        if (edits) detail::require(world.load_from_memory(untouched));
      }
      if (!trials.empty()) rows.push_back(row_of(edits ? "then editing the terrain" : "moving their ends", worst));
    }
    print_table(console.out, rows, 2);
    return Exit::done;
  }

 private:
  WorldSource world_;
  std::filesystem::path kept_;
  std::size_t queries_ = 20'000;
  std::size_t climbs_ = 10;
  int steps_ = 500;
  std::uint64_t seed_ = 1;
};

Exit run_benchmark(std::span<const std::string> words, Console& console) {
  const CommandEntry entry{.name = "bench-worst",
                           .summary = "Hunt for the default path that is furthest above the optimum",
                           .make = []() -> std::unique_ptr<Command> { return std::make_unique<WorstCommand>(); },
                           .program = "overland-bench-worst"};
  return run_command(entry, words, console);
}

}  // namespace
}  // namespace overland::tools::bench

int main(int argc, char** argv) {
  return overland::tools::run_process(argc, argv, overland::tools::bench::run_benchmark);
}
