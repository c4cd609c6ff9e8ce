// Playing a scenario on a world.
#include "tools/cli/protocol/replay.hpp"

#include <algorithm>
#include <random>

#include "runtime/inspect/inspect.hpp"
#include "tools/cli/output/stopwatch.hpp"
#include "tools/cli/protocol/answer.hpp"

namespace overland::tools {
namespace {

using detail::require;

class Player {
 public:
  Player(World& world, const Query& model, Reference reference)
      : world_(world), finder_(world), model_(model), reference_(reference) {}

  void stamp(const Rect& rect, const Patch& patch) { staged_.stamp(rect, patch.kinds); }

  void ask(const ScenarioQuery& step) {
    commit();
    Query query = model_;
    query.start = step.start;
    query.goal = step.goal;
    find(query);
    const bool found = answer_.has_path();
    if (!found && answer_.path.status() != PathStatus::unreachable) {
      ++measured_.skipped;
      return;
    }
    (found ? measured_.path_micros : measured_.no_path_micros).push_back(answer_.micros);
    if (reference_ == Reference::none) return;
    const double cost = answer_.path.cost();
    const double least = reference_ == Reference::published ? step.length : least_cost(query);
    if (found != (least >= 0)) ++measured_.disagreements;
    if (found && least > 0) measured_.excess_percent.push_back(100 * (cost / least - 1));
  }

  Measurements finish() {
    commit();
    measured_.memory = world_.stats();
    return std::move(measured_);
  }

 private:
  void find(const Query& query) {
    answer_.find(finder_, query, false);
    if (answer_.failed()) throw detail::Failure(answer_.path.error());
  }

  // Negative if there is no path, as in a scenario.
  double least_cost(const Query& query) {
    find({.start = query.start,
          .goal = query.goal,
          .profile = query.profile,
          .algorithm = Algorithm::optimal,
          .barred_links = query.barred_links});
    return answer_.has_path() ? answer_.path.cost() : -1;
  }

  void commit() {
    if (staged_.empty()) return;
    const Stopwatch clock;
    require(world_.commit(staged_));
    measured_.commit_micros.push_back(clock.micros());
    staged_.clear();
  }

  World& world_;
  Pathfinder finder_;
  Query model_;
  Reference reference_;
  Edits staged_;
  Answer answer_;
  Measurements measured_;
};

Cell random_open_cell(const Snapshot& snapshot, ProfileId profile, std::mt19937_64& random) {
  constexpr int attempts = 100'000;
  const WorldInfo& info = snapshot.info();
  const auto below = [&](std::int32_t end) {
    return static_cast<std::int32_t>(random() % static_cast<std::uint64_t>(end));
  };
  for (int attempt = 0; attempt < attempts && !info.bounds.empty(); ++attempt) {
    const Cell cell{info.bounds.x + below(info.bounds.width), info.bounds.y + below(info.bounds.height),
                    below(info.layers)};
    std::uint8_t cost = blocked;
    require(snapshot.read_costs({cell.x, cell.y, 1, 1, cell.layer}, profile, {&cost, 1}));
    if (cost != blocked) return cell;
  }
  refuse("the world has too few passable cells to choose queries at random");
}

}  // namespace

void thin_queries(Scenario& scenario, std::size_t count) {
  const auto is_query = [](const auto& step) { return std::holds_alternative<ScenarioQuery>(step); };
  const auto total = static_cast<std::size_t>(std::ranges::count_if(scenario.steps, is_query));
  if (total <= count) return;
  decltype(scenario.steps) kept;
  std::uint64_t seen = 0;
  for (const auto& step : scenario.steps) {
    if (!is_query(step) || ++seen * count % total < count) kept.push_back(step);
  }
  scenario.steps = std::move(kept);
}

Scenario random_scenario(const Snapshot& snapshot, ProfileId profile, std::size_t count, std::uint64_t seed) {
  std::mt19937_64 random(seed);
  Scenario scenario;
  while (scenario.steps.size() < count) {
    scenario.steps.emplace_back(
        ScenarioQuery{random_open_cell(snapshot, profile, random), random_open_cell(snapshot, profile, random)});
  }
  return scenario;
}

Measurements replay(World& world, const Scenario& scenario, const Query& model, Reference reference,
                    const Progress& progress) {
  Player player(world, model, reference);
  for (std::uint64_t done = 0; const auto& step : scenario.steps) {
    if (const auto* stamp = std::get_if<ScenarioStamp>(&step)) {
      player.stamp(stamp->rect, scenario.patches[stamp->patch]);
    } else {
      player.ask(std::get<ScenarioQuery>(step));
    }
    progress("replaying", ++done, scenario.steps.size());
  }
  return player.finish();
}

}  // namespace overland::tools
