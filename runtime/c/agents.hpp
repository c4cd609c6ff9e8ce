// What the C API's queues, followers, fields and crowds need of each other.
#pragma once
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

inline Schedule schedule_of(overland_schedule schedule) {
  static_assert(static_cast<int>(Schedule::lockstep) == OVERLAND_SCHEDULE_LOCKSTEP);
  return enumerated(schedule, Schedule::lockstep, "the schedule");
}

FollowOptions follow_options(const overland_follow_options* options);

}  // namespace overland::detail::c
