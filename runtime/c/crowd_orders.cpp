// The C API's teams, orders and groups.
#include "runtime/c/agents.hpp"
#include "runtime/c/objects.hpp"
#include "runtime/c/values.hpp"

using namespace overland;
using namespace overland::detail;
using namespace overland::detail::c;

template <>
overland_agent_traits c::defaults() {
  overland_agent_traits traits{};
  traits.solid_to = AgentTraits{}.solid_to;
  return traits;
}

template <>
overland_order c::defaults() {
  return {};
}

template <>
overland_surface_order c::defaults() {
  overland_surface_order order{};
  order.extents = to_c(SurfaceOrder{}.extents);
  return order;
}

template <>
overland_formation c::defaults() {
  overland_formation formation{};
  formation.spacing = Formation{}.spacing;
  return formation;
}

namespace {

Order order_of(const overland_order* theirs) {
  const overland_order given = read_options(&present(theirs, "order"), "order");
  return {from_c(given.centre),  given.layer, from_c(given.area),
          AgentId{given.quarry}, given.range, given.needs_sight != 0};
}

SurfaceOrder order_of(const overland_surface_order* theirs) {
  const overland_surface_order given = read_options(&present(theirs, "order"), "order");
  return {from_c(given.position), from_c(given.half_size), AgentId{given.quarry}, given.range,
          given.needs_sight != 0, from_c(given.extents)};
}

// A group's arguments in their C++ forms.
struct Group {
  Group(const uint64_t* numbers, size_t count, const overland_formation* theirs) {
    static_assert(static_cast<int>(Formation::Shape::custom) == OVERLAND_FORMATION_CUSTOM);
    for (const uint64_t number : array(numbers, count, "agents")) agents.push_back(AgentId{number});
    const overland_formation given = read_options(theirs, "formation");
    read_list(given.slots, given.slot_count, "slots", slots);
    formation = {enumerated(given.shape, Formation::Shape::custom, "the shape"), given.columns, given.spacing, slots};
  }

  std::vector<AgentId> agents;
  std::vector<Vec2> slots;
  Formation formation;
};

}  // namespace

overland_status overland_agent_traits_init(overland_agent_traits* traits, size_t size) {
  return initialize(__func__, traits, size);
}

overland_status overland_order_init(overland_order* order, size_t size) { return initialize(__func__, order, size); }

overland_status overland_surface_order_init(overland_surface_order* order, size_t size) {
  return initialize(__func__, order, size);
}

overland_status overland_formation_init(overland_formation* formation, size_t size) {
  return initialize(__func__, formation, size);
}

overland_status overland_crowd_set_traits(overland_crowd* crowd, uint64_t agent, const overland_agent_traits* traits) {
  return call(__func__, [&] {
    const auto listed = alone(crowd);
    const overland_agent_traits given = read_options(&present(traits, "traits"), "traits");
    require(listed->crowd.set_traits(AgentId{agent}, {.team = given.team,
                                                      .solid_to = given.solid_to,
                                                      .priority = given.priority,
                                                      .pushable = given.pushable != 0,
                                                      .speed_up_seconds = given.speed_up_seconds,
                                                      .turn_rate = given.turn_rate,
                                                      .slowed_by_terrain = given.slowed_by_terrain != 0}));
  });
}

overland_status overland_crowd_set_overlay(overland_crowd* crowd, uint64_t agent, const overland_overlay* overlay) {
  return call(__func__, [&] {
    const auto listed = alone(crowd);
    Crowd& agents = listed->crowd;
    require(overlay != nullptr ? agents.set_overlay(AgentId{agent}, &*shared(overlay))
                               : agents.set_overlay(AgentId{agent}, nullptr));
  });
}

overland_status overland_crowd_hold(overland_crowd* crowd, uint64_t agent) {
  return call(__func__, [&] { require(alone(crowd)->crowd.hold(AgentId{agent})); });
}

overland_status overland_crowd_facings(overland_crowd* crowd, overland_vec2* items, size_t capacity, size_t* count) {
  return call(__func__, [&] {
    const auto listed = alone(crowd);
    require(listed->crowd.read_agents(listed->agents));
    write_list(listed->agents, items, capacity, count, [](const Agent& agent) { return to_c(agent.facing); });
  });
}

overland_status overland_crowd_surface_facings(overland_crowd* crowd, overland_vec2* items, size_t capacity,
                                               size_t* count) {
  return call(__func__, [&] {
    const auto listed = alone(crowd);
    require(listed->crowd.read_surface_agents(listed->surface_agents));
    write_list(listed->surface_agents, items, capacity, count,
               [](const SurfaceAgent& agent) { return to_c(agent.facing); });
  });
}

overland_status overland_crowd_order(overland_crowd* crowd, uint64_t agent, const overland_order* order) {
  return call(__func__, [&] { require(alone(crowd)->crowd.order(AgentId{agent}, order_of(order))); });
}

overland_status overland_crowd_order_group(overland_crowd* crowd, const uint64_t* agents, size_t count,
                                           const overland_order* order, const overland_formation* formation) {
  return call(__func__, [&] {
    const auto listed = alone(crowd);
    const Group group(agents, count, formation);
    require(listed->crowd.order_group(group.agents, order_of(order), group.formation));
  });
}

overland_status overland_crowd_order_at(overland_crowd* crowd, uint64_t agent, const overland_surface_order* order) {
  return call(__func__, [&] { require(alone(crowd)->crowd.order_at(AgentId{agent}, order_of(order))); });
}

overland_status overland_crowd_order_group_at(overland_crowd* crowd, const uint64_t* agents, size_t count,
                                              const overland_surface_order* order,
                                              const overland_formation* formation) {
  return call(__func__, [&] {
    const auto listed = alone(crowd);
    const Group group(agents, count, formation);
    require(listed->crowd.order_group_at(group.agents, order_of(order), group.formation));
  });
}
