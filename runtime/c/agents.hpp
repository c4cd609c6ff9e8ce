// What the C API's queues, followers, fields and crowds need of each other.
#pragma once
#include <vector>

#include <overland/crowd.hpp>
#include <overland/fields.hpp>
#include <overland/follower.hpp>
#include <overland/requests.hpp>

#include "runtime/c/handles.hpp"

namespace overland::detail::c {

template <>
struct Traits<overland_requests> {
  using Object = Requests;
  static constexpr char name[] = "overland_requests";
};

template <>
struct Traits<overland_field> {
  using Object = Field;
  static constexpr char name[] = "overland_field";
};

// A crowd, and lists that keep their memory from frame to frame.
struct ListedCrowd {
  explicit ListedCrowd(Crowd made) : crowd(std::move(made)) {}
  Crowd crowd;
  std::vector<Agent> agents;
  std::vector<SurfaceAgent> surface_agents;
};

template <>
struct Traits<overland_crowd> {
  using Object = ListedCrowd;
  static constexpr char name[] = "overland_crowd";
};

inline Schedule schedule_of(overland_schedule schedule) {
  static_assert(static_cast<int>(Schedule::lockstep) == OVERLAND_SCHEDULE_LOCKSTEP);
  return enumerated(schedule, Schedule::lockstep, "the schedule");
}

FollowOptions follow_options(const overland_follow_options* options);

}  // namespace overland::detail::c
