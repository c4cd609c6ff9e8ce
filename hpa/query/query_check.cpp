// Refuses queries that make no sense.
#include "hpa/query/query_check.hpp"

#include <cmath>
#include <string>

#include "chunks/base/failure.hpp"

namespace overland::detail {
namespace {

void insist(bool holds, const char* rule) {
  if (!holds) throw Failure(ErrorCode::invalid_argument, std::string("a query's ") + rule);
}

}  // namespace

void check_query(const Query& query) {
  insist(query.algorithm <= Algorithm::jps, "algorithm is not one of those declared");
  insist(query.heuristic <= Heuristic::chebyshev, "heuristic is not one of those declared");
  insist(query.nudge >= 0 && query.nudge <= nudge_limit, "nudge must be from 0 to 64");
  insist(query.range >= 0, "range must be a number, 0 or more");
  insist(query.max_cost >= 0, "max_cost must be a number, 0 or more");
  insist(query.tolerance.value_or(0) >= 0, "tolerance must be a number, 0 or more");
  insist(query.weight >= 0 && std::isfinite(query.weight), "weight must be a finite number, 0 or more");
  insist(query.goal_area.width >= 0 && query.goal_area.height >= 0, "goal_area cannot have a negative size");
  insist(query.wait || query.goal_filter.accept == nullptr,
         "filter cannot be called after the query returns, so it needs wait");
  insist(query.wait || query.custom_heuristic == nullptr,
         "custom_heuristic cannot be called after the query returns, so it needs wait");
}

}  // namespace overland::detail
