// The C API's follower.
#include "runtime/c/agents.hpp"
#include "runtime/c/values.hpp"

using namespace overland;
using namespace overland::detail;
using namespace overland::detail::c;

template <>
struct c::Traits<overland_follower> {
  using Object = Follower;
  static constexpr char name[] = "overland_follower";
};

template <>
overland_follow_options c::defaults() {
  const FollowOptions standard;
  overland_follow_options options{};
  options.target_slack = standard.target_slack;
  options.switch_margin = standard.switch_margin;
  return options;
}

FollowOptions c::follow_options(const overland_follow_options* options) {
  const overland_follow_options given = read_options(options, "the follow options");
  return {.walker = from_c(given.walker),
          .priority = given.priority,
          .target_slack = given.target_slack,
          .switch_margin = given.switch_margin,
          .nearest = given.nearest != 0};
}

overland_status overland_follow_options_init(overland_follow_options* options, size_t size) {
  return initialize(__func__, options, size);
}

overland_status overland_follower_create(overland_requests* requests, const overland_follow_options* options,
                                         overland_follower** follower) {
  return call(__func__, [&] {
    auto& made = output(follower);
    const auto queue = shared(requests);
    made = make_handle<overland_follower>(*queue, follow_options(options));
  });
}

overland_status overland_follower_go_to(overland_follower* follower, overland_cell target) {
  return call(__func__, [&] { alone(follower)->go_to(from_c(target)); });
}

overland_status overland_follower_stop(overland_follower* follower) {
  return call(__func__, [&] { alone(follower)->stop(); });
}

overland_status overland_follower_replan(overland_follower* follower) {
  return call(__func__, [&] { alone(follower)->replan(); });
}

overland_status overland_follower_update(overland_follower* follower, overland_cell at, overland_guidance* guidance) {
  static_assert(static_cast<int>(FollowState::no_path) == OVERLAND_FOLLOW_NO_PATH);
  return call(__func__, [&] {
    const auto guide = alone(follower);
    overland_guidance& theirs = present(guidance, "guidance");
    const Guidance ours = require(guide->update(from_c(at)));
    theirs = {.state = static_cast<overland_follow_state>(ours.state),
              .path = static_cast<overland_path_status>(ours.path),
              .next = to_c(ours.next),
              .aim = to_c(ours.aim),
              .link = static_cast<uint64_t>(ours.link),
              .tag = ours.tag};
  });
}

overland_status overland_follower_route(const overland_follower* follower, overland_cell* items, size_t capacity,
                                        size_t* count) {
  return call(__func__, [&] { write_list(alone(follower)->route(), items, capacity, count); });
}

overland_status overland_follower_plans(const overland_follower* follower, uint64_t* plans) {
  return call(__func__, [&] { present(plans, "plans") = alone(follower)->plans(); });
}
