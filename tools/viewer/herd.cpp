// Places a crowd around a cell, and steps it once a frame.
#include "tools/viewer/herd.hpp"

#include <algorithm>
#include <utility>

namespace overland::tools::viewer {
namespace {

using detail::require;

constexpr double longest_tick_seconds = 0.1;

// Cells near the start on a lattice, so that no two agents overlap; fewer than asked if it is shut in.
std::vector<Cell> places_around(const World& world, const Controls& controls, int agent_size) {
  const auto wanted = static_cast<std::size_t>(controls.crowd_size);
  const int spacing = agent_size + 1;
  const Cell start = *controls.start;
  Pathfinder finder(world);
  std::vector<CellCost> range;
  std::vector<Cell> places;
  for (double cost = 16; places.size() < wanted && cost < field_cost_limit; cost *= 2) {
    require(finder.movement_range(start, cost, range, {.profile = controls.profile}));
    places.clear();
    for (const auto& [cell, ignored] : range) {
      const bool on_lattice = (cell.x - start.x) % spacing == 0 && (cell.y - start.y) % spacing == 0;
      if (on_lattice && places.size() < wanted) places.push_back(cell);
    }
  }
  if (places.empty()) throw detail::Failure(ErrorCode::invalid_argument, "the crowd cannot stand at the start");
  return places;
}

std::shared_ptr<Crowd> gather(const World& world, const Controls& controls) {
  const int size = world.snapshot().info().profiles[static_cast<std::size_t>(controls.profile)].size;
  auto crowd = std::make_shared<Crowd>(require(Crowd::create(world)));
  for (const Cell cell : places_around(world, controls, size)) {
    AgentOptions agent{.position = {cell.x + size / 2.0, cell.y + size / 2.0},
                       .layer = cell.layer,
                       .speed = static_cast<double>(controls.crowd_speed)};
    agent.follow.walker.profile = controls.profile;
    require(crowd->add(agent));
  }
  return crowd;
}

}  // namespace

void Herd::release(const Controls& controls) {
  if (!controls.start || !controls.goal) return;
  dismiss();
  to_release_ = controls;
}

void Herd::stage(CrowdScene scene) {
  dismiss();
  tick_.crowd = std::make_shared<Crowd>(crowd_for(scene, *world_, Schedule::workers));
  require(tick_.crowd->read_agents(tick_.agents));
}

void Herd::dismiss() {
  to_release_.reset();
  dismissed_ = job_.busy();
  tick_ = {};
  error_.clear();
}

std::size_t Herd::count(AgentState state) const {
  return static_cast<std::size_t>(std::ranges::count(tick_.agents, state, &Agent::state));
}

void Herd::update(const Controls& controls) {
  if (auto result = job_.take(); result && !std::exchange(dismissed_, false)) {
    error_ = *result ? "" : result->error().message;
    tick_ = *result ? *std::move(*result) : Tick{};
  }
  const bool walking = tick_.crowd && (controls.goal != tick_.goal ||
                                       count(AgentState::arrived) + count(AgentState::idle) < agents().size());
  if (job_.busy() || !(walking || to_release_)) return;

  const double seconds = std::min(std::exchange(since_tick_, {}).micros() / 1e6, longest_tick_seconds);
  job_.start([world = world_, release = std::exchange(to_release_, {}), crowd = tick_.crowd, old_goal = tick_.goal,
              goal = controls.goal, seconds](const std::stop_token& /*stop*/) {
    Tick tick{release ? gather(*world, *release) : crowd, goal, {}};
    if (goal && goal != old_goal) {
      require(tick.crowd->read_agents(tick.agents));
      for (const Agent& agent : tick.agents) require(tick.crowd->go_to(agent.id, *goal));
    }
    const Stopwatch watch;
    require(tick.crowd->update(seconds));
    tick.micros = watch.micros();
    require(tick.crowd->read_agents(tick.agents));
    return tick;
  });
}

}  // namespace overland::tools::viewer
