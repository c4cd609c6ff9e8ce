// The public face of a crowd.
#include <overland/crowd.hpp>

#include <bit>

#include "chunks/base/failure.hpp"
#include "runtime/crowd/crowd_state.hpp"
#include "runtime/version/access.hpp"
#include "runtime/version/alive.hpp"

namespace overland {

using namespace detail;

namespace {

template <class Body>
Status carried_out(const Body& body) {
  return guarded<Status>([&] {
    body();
    return Status{};
  });
}

}  // namespace

Crowd::Crowd(std::unique_ptr<State> state) : state_(std::move(state)) {}
Crowd::Crowd(Crowd&& other) noexcept = default;
Crowd& Crowd::operator=(Crowd&& other) noexcept = default;
Crowd::~Crowd() = default;

Result<Crowd> Crowd::create(const World& world, const CrowdOptions& options) {
  return guarded<Result<Crowd>>([&] { return Crowd(std::make_unique<State>(world, options)); });
}

Result<AgentId> Crowd::add(const AgentOptions& options) {
  return guarded<Result<AgentId>>([&] {
    CellReader cells(alive(state_)->catch_up());
    return state_->add(cells, options);
  });
}

Status Crowd::remove(AgentId agent) {
  return carried_out([&] { alive(state_)->remove(agent); });
}

Status Crowd::go_to(AgentId agent, Cell target) {
  return carried_out([&] {
    alive(state_)->catch_up();
    state_->agent(agent).go_to(target);
  });
}

Status Crowd::follow(AgentId agent, const Field& field) {
  return carried_out([&] {
    const std::shared_ptr<FieldState>& followed = alive(Access::state(field));
    if (followed->world() != alive(state_)->world)
      throw Failure(ErrorCode::invalid_argument, "the field is of another world");
    alive(state_)->agent(agent).follow(followed, state_->queue());
  });
}

Status Crowd::stop(AgentId agent) {
  return carried_out([&] {
    State& crowd = *alive(state_);
    crowd.agent(agent).stop(crowd.queue());
  });
}

Status Crowd::place(AgentId agent, Vec2 position, std::int32_t layer) {
  return carried_out([&] {
    CellReader cells(alive(state_)->catch_up());
    state_->agent(agent).place(cells, position, layer);
  });
}

Status Crowd::set_speed(AgentId agent, double speed) {
  return carried_out([&] { alive(state_)->agent(agent).set_speed(speed); });
}

Status Crowd::cross_link(AgentId agent) {
  return carried_out([&] { alive(state_)->agent(agent).allow_crossing(); });
}

Status Crowd::update(double seconds) {
  return carried_out([&] { alive(state_)->update(seconds); });
}

std::size_t Crowd::size() const { return state_ ? state_->size() : 0; }

Result<Agent> Crowd::agent(AgentId agent) const {
  return guarded<Result<Agent>>([&] { return alive(state_)->agent(agent).describe(agent); });
}

Status Crowd::read_agents(std::vector<Agent>& agents) const {
  return carried_out([&] {
    agents.clear();
    alive(state_)->for_each_agent(
        [&agents](AgentId id, const CrowdAgent& agent) { agents.push_back(agent.describe(id)); });
  });
}

std::uint64_t Crowd::checksum() const {
  std::uint64_t sum = 0;
  if (!state_) return sum;
  const auto mix = [&sum](std::uint64_t word) {
    sum = (sum ^ word) * 0x9E3779B97F4A7C15 + 1;
    sum ^= sum >> 29;
  };
  state_->for_each_agent([&mix](AgentId id, const CrowdAgent& member) {
    const Agent agent = member.describe(id);
    mix(static_cast<std::uint64_t>(agent.id));
    mix(static_cast<std::uint64_t>(agent.state) << 8 | static_cast<std::uint64_t>(agent.cell.layer));
    for (const double value : {agent.position.x, agent.position.y, agent.velocity.x, agent.velocity.y})
      mix(std::bit_cast<std::uint64_t>(value));
  });
  return sum;
}

Result<AgentId> Crowd::add_at(const SurfaceAgentOptions& options) {
  return guarded<Result<AgentId>>([&] {
    CellReader cells(alive(state_)->catch_up());
    return state_->add(cells, options_in_cells(cells, options));
  });
}

Status Crowd::go_to_position(AgentId agent, Position target, const SnapExtents& extents) {
  return carried_out([&] {
    CellReader cells(alive(state_)->catch_up());
    state_->agent(agent).go_to_position(cells, target, extents);
  });
}

Status Crowd::place_at(AgentId agent, Position position, const SnapExtents& extents) {
  return carried_out([&] {
    CellReader cells(alive(state_)->catch_up());
    state_->agent(agent).place_at(cells, position, extents);
  });
}

Status Crowd::set_surface_speed(AgentId agent, double speed) {
  return carried_out([&] { alive(state_)->agent(agent).set_speed(speed / state_->seen().info().placement.cell_size); });
}

Result<SurfaceAgent> Crowd::surface_agent(AgentId agent) const {
  return guarded<Result<SurfaceAgent>>([&] {
    CellReader cells(alive(state_)->seen());
    return state_->agent(agent).describe_on(cells, agent);
  });
}

Status Crowd::read_surface_agents(std::vector<SurfaceAgent>& agents) const {
  return carried_out([&] {
    agents.clear();
    CellReader cells(alive(state_)->seen());
    state_->for_each_agent(
        [&](AgentId id, const CrowdAgent& agent) { agents.push_back(agent.describe_on(cells, id)); });
  });
}

}  // namespace overland
