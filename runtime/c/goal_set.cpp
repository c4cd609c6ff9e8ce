// The C API's set of goals.
#include "runtime/c/paths.hpp"
#include "runtime/c/values.hpp"

using namespace overland;
using namespace overland::detail;
using namespace overland::detail::c;

overland_status overland_goal_set_create(overland_goal_set** set) {
  return call(__func__, [&] {
    auto& made = output(set);
    made = make_handle<overland_goal_set>();
  });
}

overland_status overland_goal_set_add(overland_goal_set* set, uint64_t item, overland_cell cell, uint32_t tags) {
  return call(__func__, [&] { require(alone(set)->add(item, from_c(cell), tags)); });
}

overland_status overland_goal_set_remove(overland_goal_set* set, uint64_t item) {
  return call(__func__, [&] { require(alone(set)->remove(item)); });
}

overland_status overland_goal_set_item_near(const overland_goal_set* set, overland_cell cell,
                                            overland_goal_filter filter, uint64_t* item, int32_t* found) {
  return call(__func__, [&] {
    const std::optional<uint64_t> nearest = shared(set)->item_near(from_c(cell), {filter.tags, filter.barred_tags});
    present(found, "found") = nearest.has_value();
    present(item, "item") = nearest.value_or(0);
  });
}
