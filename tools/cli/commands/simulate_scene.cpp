// A seeded crowd on random errands, with obstacles that come and go: what `simulate` and the frame benchmark run.
#include "tools/cli/commands/simulate_scene.hpp"

#include <algorithm>
#include <cmath>

#include "runtime/inspect/inspect.hpp"
#include "tools/cli/options/values.hpp"

namespace overland::tools {
namespace {

using detail::require;

constexpr int tries_for_a_cell = 64;
constexpr int tries_for_the_first_cell = 1 << 20;
constexpr std::int32_t box_side = 3;
constexpr std::size_t boxes_at_once = 8;
constexpr std::uint64_t planning_work_per_agent = 10;

CrowdOptions crowd_options(const SceneOptions& scene) {
  CrowdOptions options{.schedule = scene.schedule};
  options.planning.work = std::max<std::uint64_t>(options.planning.work, planning_work_per_agent * scene.agents);
  return options;
}

}  // namespace

TripPicker::TripPicker(const Snapshot& snapshot, const Rect& area, ProfileId profile, std::uint64_t seed)
    : finder_(snapshot),
      area_(area.empty() ? snapshot.info().bounds : detail::overlap(area, snapshot.info().bounds)),
      layers_(area.empty() ? std::max(snapshot.info().layers, 1) : 1),
      walker_{profile},
      random_(seed) {
  if (area_.empty()) refuse(area.empty() ? "the world has no terrain" : "the area lies outside the world");
}

Cell TripPicker::any_cell() {
  const auto among = [this](std::int32_t first, std::int32_t count) {
    return static_cast<std::int32_t>(first + static_cast<std::int64_t>(random_() % static_cast<std::uint64_t>(count)));
  };
  return {among(area_.x, area_.width), among(area_.y, area_.height), among(area_.layer, layers_)};
}

// Where passable cells are rare, the next is sought from the last.
Cell TripPicker::open_cell() {
  for (int left = last_open_ ? tries_for_a_cell : tries_for_the_first_cell; left > 0; --left) {
    const Cell cell = any_cell();
    if (require(finder_.reachable(cell, cell, walker_))) return *(last_open_ = cell);
  }
  if (!last_open_) refuse("found no passable cell to stand on; if there are very few, say where with --area");
  return goal_for(*last_open_);
}

Cell TripPicker::goal_for(Cell start) {
  for (int left = tries_for_a_cell; left > 0; --left) {
    const Cell cell = any_cell();
    if (require(finder_.reachable(start, cell, walker_))) return cell;
  }
  Rect area = area_;
  area.layer = start.layer;
  return require(finder_.random_reachable(start, area, random_(), walker_)).value_or(start);
}

Cell TripPicker::start_for(Cell goal) {
  for (int left = tries_for_a_cell; left > 0; --left) {
    const Cell cell = goal_for(goal);
    if (require(finder_.reachable(cell, goal, walker_))) return cell;
  }
  return goal;
}

Trip TripPicker::trip() {
  const Cell start = open_cell();
  return {start, goal_for(start)};
}

Scene::Scene(World& world, const SceneOptions& options)
    : world_(world),
      options_(options),
      to_centre_((world.snapshot().info().profiles.at(static_cast<std::size_t>(options.profile)).size - 1) / 2.0),
      picker_(world.snapshot(), options.area, options.profile, options.seed),
      crowd_(options.staged ? crowd_for(*options.staged, world, options.schedule)
                            : require(Crowd::create(world, crowd_options(options)))) {
  if (options.staged) return;
  const Walker walker{options.profile};
  std::vector<Cell> goals;
  std::vector<Field> fields;
  while (goals.size() < std::min(options.goals, options.agents)) {
    const FieldSource source{goals.emplace_back(picker_.open_cell())};
    if (options.fields) fields.push_back(require(Field::create(world, {&source, 1}, {.walker = walker})));
  }
  for (std::size_t index = 0; index < options.agents; ++index) {
    const std::size_t shared = goals.empty() ? 0 : index % goals.size();
    const Trip trip =
        trips_.emplace_back(goals.empty() ? picker_.trip() : Trip{picker_.start_for(goals[shared]), goals[shared]});
    const AgentId agent =
        require(crowd_.add({.position = {trip.start.x + 0.5 + to_centre_, trip.start.y + 0.5 + to_centre_},
                            .layer = trip.start.layer,
                            .speed = options.speed,
                            .follow = {.walker = walker}}));
    require(fields.empty() ? crowd_.go_to(agent, trip.goal) : crowd_.follow(agent, fields[shared]));
  }
}

bool Scene::edit_due() const {
  return static_cast<double>(edits_ + 1) * options_.tick_rate <= static_cast<double>(ticks_ + 1) * options_.edit_rate;
}

Rect Scene::edit() {
  ++edits_;
  Edits edits;
  if (boxes_.size() == boxes_at_once) {
    const Box oldest = boxes_.front();
    boxes_.pop_front();
    edits.remove(oldest.obstacle);
    require(world_.commit(edits));
    return oldest.rect;
  }
  // It lands beside a place to stand and not on it, so that even a tiny world is never covered whole.
  const Cell beside = picker_.open_cell();
  const auto size = static_cast<std::int32_t>(2 * to_centre_ + 1);
  const Rect bounds = world_.snapshot().info().bounds;
  const Rect rect = detail::overlap({beside.x + size, beside.y - 1, box_side, box_side, beside.layer}, bounds);
  if (rect.empty()) return rect;
  edits.place_box(rect);
  boxes_.push_back({require(world_.commit(edits)).obstacles.front(), rect});
  return rect;
}

void Scene::tick() {
  require(crowd_.update(1 / options_.tick_rate));
  ++ticks_;
}

const std::vector<Agent>& Scene::agents() {
  require(crowd_.read_agents(agents_));
  return agents_;
}

std::size_t Scene::count_in_walls() {
  const Snapshot snapshot = world_.snapshot();
  return static_cast<std::size_t>(std::ranges::count_if(agents(), [&](const Agent& agent) {
    const Rect under{static_cast<std::int32_t>(std::floor(agent.position.x - to_centre_)),
                     static_cast<std::int32_t>(std::floor(agent.position.y - to_centre_)), 1, 1, agent.cell.layer};
    std::uint8_t cost = blocked;
    require(snapshot.read_costs(under, options_.profile, {&cost, 1}));
    return cost == blocked;
  }));
}

std::size_t count_of(const std::vector<Agent>& agents, AgentState state) {
  return static_cast<std::size_t>(std::ranges::count(agents, state, &Agent::state));
}

}  // namespace overland::tools
