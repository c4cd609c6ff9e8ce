// The names of path statuses.
#include <overland/path.hpp>

namespace overland {

std::string_view to_string(PathStatus status) {
  switch (status) {
    case PathStatus::found:
      return "found";
    case PathStatus::nearest:
      return "nearest";
    case PathStatus::first_stretch:
      return "first_stretch";
    case PathStatus::pending:
      return "pending";
    case PathStatus::out_of_bounds:
      return "out_of_bounds";
    case PathStatus::start_blocked:
      return "start_blocked";
    case PathStatus::goal_blocked:
      return "goal_blocked";
    case PathStatus::unreachable:
      return "unreachable";
    case PathStatus::too_costly:
      return "too_costly";
    case PathStatus::over_budget:
      return "over_budget";
    case PathStatus::failed:
      break;
  }
  return "failed";
}

}  // namespace overland
