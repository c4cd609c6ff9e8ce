// The C API's crowd.
#include <overland/crowd.hpp>

#include "runtime/c/agents.hpp"
#include "runtime/c/objects.hpp"
#include "runtime/c/values.hpp"

using namespace overland;
using namespace overland::detail;
using namespace overland::detail::c;

namespace {

overland_agent describe(const Agent& agent) {
  static_assert(static_cast<int>(AgentState::stuck) == OVERLAND_AGENT_STUCK);
  return {.id = static_cast<uint64_t>(agent.id),
          .position = to_c(agent.position),
          .velocity = to_c(agent.velocity),
          .radius = agent.radius,
          .link = static_cast<uint64_t>(agent.link),
          .tag = agent.tag,
          .cell = to_c(agent.cell),
          .state = static_cast<overland_agent_state>(agent.state),
          .path = static_cast<overland_path_status>(agent.path)};
}

overland_surface_agent describe_on_surface(const SurfaceAgent& agent) {
  return {.id = static_cast<uint64_t>(agent.id),
          .position = to_c(agent.position),
          .velocity = to_c(agent.velocity),
          .radius = agent.radius,
          .link = static_cast<uint64_t>(agent.link),
          .tag = agent.tag,
          .link_end = to_c(agent.link_end),
          .state = static_cast<overland_agent_state>(agent.state),
          .path = static_cast<overland_path_status>(agent.path)};
}

}  // namespace

template <>
overland_crowd_options c::defaults() {
  const CrowdOptions standard;
  return {.struct_size = 0,
          .schedule = static_cast<overland_schedule>(standard.schedule),
          .planning = {static_cast<uint64_t>(standard.planning.time.count()), standard.planning.work},
          .sight = standard.sight,
          .horizon = standard.horizon,
          .stuck_seconds = standard.stuck_seconds,
          .neighbours = standard.neighbours,
          .squeeze = standard.squeeze,
          .wait_at_links = standard.wait_at_links};
}

template <>
overland_agent_options c::defaults() {
  overland_agent_options options{};
  options.speed = AgentOptions{}.speed;
  return options;
}

template <>
overland_surface_agent_options c::defaults() {
  const SurfaceAgentOptions standard;
  return {.struct_size = 0, .position = {}, .extents = to_c(standard.extents), .speed = standard.speed, .radius = 0};
}

overland_status overland_crowd_options_init(overland_crowd_options* options, size_t size) {
  return initialize(__func__, options, size);
}

overland_status overland_agent_options_init(overland_agent_options* options, size_t size) {
  return initialize(__func__, options, size);
}

overland_status overland_crowd_create(const overland_world* world, const overland_crowd_options* options,
                                      overland_crowd** crowd) {
  return call(__func__, [&] {
    auto& made = output(crowd);
    const auto open = shared(world);
    const overland_crowd_options given = read_options(options);
    const CrowdOptions ours{.schedule = schedule_of(given.schedule),
                            .planning = from_c(given.planning),
                            .neighbours = given.neighbours,
                            .sight = given.sight,
                            .horizon = given.horizon,
                            .stuck_seconds = given.stuck_seconds,
                            .squeeze = given.squeeze != 0,
                            .wait_at_links = given.wait_at_links != 0};
    made = make_handle<overland_crowd>(require(Crowd::create(*open, ours)));
  });
}

overland_status overland_crowd_add(overland_crowd* crowd, const overland_agent_options* options,
                                   const overland_follow_options* follow, uint64_t* agent) {
  return call(__func__, [&] {
    const auto listed = alone(crowd);
    uint64_t& added = present(agent, "agent");
    const overland_agent_options given = read_options(options);
    added = static_cast<uint64_t>(require(listed->crowd.add({.position = from_c(given.position),
                                                             .layer = given.layer,
                                                             .speed = given.speed,
                                                             .radius = given.radius,
                                                             .follow = follow_options(follow)})));
  });
}

overland_status overland_crowd_remove(overland_crowd* crowd, uint64_t agent) {
  return call(__func__, [&] { require(alone(crowd)->crowd.remove(AgentId{agent})); });
}

overland_status overland_crowd_go_to(overland_crowd* crowd, uint64_t agent, overland_cell target) {
  return call(__func__, [&] { require(alone(crowd)->crowd.go_to(AgentId{agent}, from_c(target))); });
}

overland_status overland_crowd_follow(overland_crowd* crowd, uint64_t agent, const overland_field* field) {
  return call(__func__, [&] { require(alone(crowd)->crowd.follow(AgentId{agent}, *alone(field))); });
}

overland_status overland_crowd_stop(overland_crowd* crowd, uint64_t agent) {
  return call(__func__, [&] { require(alone(crowd)->crowd.stop(AgentId{agent})); });
}

overland_status overland_crowd_place(overland_crowd* crowd, uint64_t agent, overland_vec2 position, int32_t layer) {
  return call(__func__, [&] { require(alone(crowd)->crowd.place(AgentId{agent}, from_c(position), layer)); });
}

overland_status overland_crowd_set_speed(overland_crowd* crowd, uint64_t agent, double speed) {
  return call(__func__, [&] { require(alone(crowd)->crowd.set_speed(AgentId{agent}, speed)); });
}

overland_status overland_crowd_cross_link(overland_crowd* crowd, uint64_t agent) {
  return call(__func__, [&] { require(alone(crowd)->crowd.cross_link(AgentId{agent})); });
}

overland_status overland_crowd_update(overland_crowd* crowd, double seconds) {
  return call(__func__, [&] { require(alone(crowd)->crowd.update(seconds)); });
}

overland_status overland_crowd_get_agent(const overland_crowd* crowd, uint64_t agent, overland_agent* state) {
  return call(__func__,
              [&] { present(state, "state") = describe(require(alone(crowd)->crowd.agent(AgentId{agent}))); });
}

overland_status overland_crowd_agents(overland_crowd* crowd, overland_agent* items, size_t capacity, size_t* count) {
  return call(__func__, [&] {
    const auto listed = alone(crowd);
    require(listed->crowd.read_agents(listed->agents));
    write_list(listed->agents, items, capacity, count, describe);
  });
}

overland_status overland_crowd_checksum(const overland_crowd* crowd, uint64_t* checksum) {
  return call(__func__, [&] { present(checksum, "checksum") = alone(crowd)->crowd.checksum(); });
}

overland_status overland_surface_agent_options_init(overland_surface_agent_options* options, size_t size) {
  return initialize(__func__, options, size);
}

overland_status overland_crowd_add_at(overland_crowd* crowd, const overland_surface_agent_options* options,
                                      const overland_follow_options* follow, uint64_t* agent) {
  return call(__func__, [&] {
    const auto listed = alone(crowd);
    uint64_t& added = present(agent, "agent");
    const overland_surface_agent_options given = read_options(options);
    added = static_cast<uint64_t>(require(listed->crowd.add_at({.position = from_c(given.position),
                                                                .speed = given.speed,
                                                                .radius = given.radius,
                                                                .follow = follow_options(follow),
                                                                .extents = from_c(given.extents)})));
  });
}

overland_status overland_crowd_go_to_position(overland_crowd* crowd, uint64_t agent, overland_position target,
                                              overland_extents extents) {
  return call(__func__,
              [&] { require(alone(crowd)->crowd.go_to_position(AgentId{agent}, from_c(target), from_c(extents))); });
}

overland_status overland_crowd_place_at(overland_crowd* crowd, uint64_t agent, overland_position position,
                                        overland_extents extents) {
  return call(__func__,
              [&] { require(alone(crowd)->crowd.place_at(AgentId{agent}, from_c(position), from_c(extents))); });
}

overland_status overland_crowd_set_surface_speed(overland_crowd* crowd, uint64_t agent, double speed) {
  return call(__func__, [&] { require(alone(crowd)->crowd.set_surface_speed(AgentId{agent}, speed)); });
}

overland_status overland_crowd_get_surface_agent(const overland_crowd* crowd, uint64_t agent,
                                                 overland_surface_agent* state) {
  return call(__func__, [&] {
    present(state, "state") = describe_on_surface(require(alone(crowd)->crowd.surface_agent(AgentId{agent})));
  });
}

overland_status overland_crowd_surface_agents(overland_crowd* crowd, overland_surface_agent* items, size_t capacity,
                                              size_t* count) {
  return call(__func__, [&] {
    const auto listed = alone(crowd);
    require(listed->crowd.read_surface_agents(listed->surface_agents));
    write_list(listed->surface_agents, items, capacity, count, describe_on_surface);
  });
}
