// The C API's distance, flow and influence fields.
#include "runtime/c/agents.hpp"
#include "runtime/c/objects.hpp"
#include "runtime/c/values.hpp"

using namespace overland;
using namespace overland::detail;
using namespace overland::detail::c;

template <>
overland_field_options c::defaults() {
  const FieldOptions standard;
  overland_field_options options{};
  options.range = standard.range;
  options.memory_limit = standard.memory_limit;
  return options;
}

namespace {

std::vector<FieldSource> read_sources(const overland_cell_cost* sources, size_t count) {
  std::vector<FieldSource> ours;
  for (const auto& [cell, cost] : array(sources, count, "sources")) ours.push_back({from_c(cell), cost});
  return ours;
}

template <class Ground>
void create_field(const Ground* ground, const overland_cell_cost* sources, size_t count,
                  const overland_field_options* options, overland_field** field) {
  auto& made = output(field);
  const auto open = shared(ground);
  const overland_field_options given = read_options(options);
  const FieldOptions ours{.walker = from_c(given.walker),
                          .range = given.range,
                          .outward = given.outward != 0,
                          .memory_limit = byte_count(given.memory_limit)};
  made = make_handle<overland_field>(require(Field::create(*open, read_sources(sources, count), ours)));
}

}  // namespace

overland_status overland_field_options_init(overland_field_options* options, size_t size) {
  return initialize(__func__, options, size);
}

overland_status overland_field_create(const overland_world* world, const overland_cell_cost* sources, size_t count,
                                      const overland_field_options* options, overland_field** field) {
  return call(__func__, [&] { create_field(world, sources, count, options, field); });
}

overland_status overland_field_create_on_overlay(const overland_overlay* overlay, const overland_cell_cost* sources,
                                                 size_t count, const overland_field_options* options,
                                                 overland_field** field) {
  return call(__func__, [&] { create_field(overlay, sources, count, options, field); });
}

overland_status overland_field_set_sources(overland_field* field, const overland_cell_cost* sources, size_t count) {
  return call(__func__, [&] { require(alone(field)->set_sources(read_sources(sources, count))); });
}

overland_status overland_field_at(overland_field* field, overland_cell cell, overland_flow* flow) {
  return call(__func__, [&] {
    const Flow ours = require(alone(field)->at(from_c(cell)));
    present(flow, "flow") = {ours.reached, to_c(ours.next), ours.cost, static_cast<uint64_t>(ours.link), ours.tag};
  });
}

overland_status overland_field_read_costs(overland_field* field, overland_rect rect, float* costs, size_t capacity) {
  return call(__func__, [&] { require(alone(field)->read_costs(from_c(rect), grid(rect, costs, capacity, "costs"))); });
}

overland_status overland_field_build(overland_field* field, overland_budget budget, int32_t* complete) {
  return call(__func__, [&] { present(complete, "complete") = require(alone(field)->build(from_c(budget))); });
}

overland_status overland_field_get_stats(const overland_field* field, overland_field_stats* stats) {
  return call(__func__, [&] {
    const FieldStats now = alone(field)->stats();
    present(stats, "stats") = {now.chunks, now.sweeps, now.bytes};
  });
}

overland_status overland_snapshot_read_influence(const overland_snapshot* snapshot, const overland_influence* sources,
                                                 size_t count, overland_walker walker, overland_rect rect,
                                                 float* values, size_t capacity) {
  return call(__func__, [&] {
    const auto version = shared(snapshot);
    std::vector<Influence> ours;
    for (const auto& [cell, strength, range] : array(sources, count, "sources")) {
      ours.push_back({from_c(cell), strength, range});
    }
    require(read_influence(*version, ours, from_c(rect), grid(rect, values, capacity, "values"), from_c(walker)));
  });
}
