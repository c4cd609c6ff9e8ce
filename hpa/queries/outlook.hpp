// The estimate of the cost still to come, which no link can make too high.
#pragma once
#include <cstdint>
#include <vector>

#include "hpa/queries/goals.hpp"
#include "hpa/queries/query_context.hpp"

namespace overland::detail {

// Distances are taken from above, whatever the layers. The swiftest links are stepping stones with estimates of their
// own, and the cost of a cell's length is lowered until none of the others beats walking.
class Outlook {
 public:
  // The goals must outlive the calls of `estimate`.
  void aim(QueryContext& context, const Goals& goals, std::int32_t start_layer,
           Heuristic heuristic = Heuristic::automatic);
  [[nodiscard]] Fine estimate(Point from) const;
  // False if every path from there that takes a link costs this much or more.
  [[nodiscard]] bool a_link_may_beat(QueryContext& context, Point from, Fine cost) const;

 private:
  struct Stone {
    const LinkArc* arc = nullptr;
    Fine rest = 0;  // from its start to a goal, taking it
  };

  void lay_stones(const QueryContext& context);
  [[nodiscard]] Fine length(Gap gap) const;
  [[nodiscard]] Fine priced(Fine length) const { return saturated(static_cast<double>(length) * rate_); }
  [[nodiscard]] Fine walk_to(Point from, const LinkArc& arc) const;
  [[nodiscard]] Fine walk_to_goal(Point from) const;

  const Goals* goals_ = nullptr;
  Heuristic heuristic_ = Heuristic::octile;
  double rate_ = 1;
  Fine range_ = 0;
  Fine range_length_ = 0;  // the most that the heuristic makes of the range, in any direction
  std::vector<Stone> stones_;
};

}  // namespace overland::detail
