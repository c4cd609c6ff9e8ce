// The estimate of the cost still to come, which no link can make too high.
#pragma once
#include <cstdint>
#include <optional>
#include <vector>

#include "hpa/search/goals.hpp"
#include "hpa/search/query_context.hpp"

namespace overland::detail {

// Distances are taken from above, whatever the layers. The swiftest links are stepping stones with estimates of their
// own, and the cost of a cell's length is lowered until none of the others beats walking.
class CostToGo {
 public:
  // The goals must outlive the calls of `estimate`.
  void aim(QueryContext& context, const Goals& goals, std::int32_t start_layer,
           Heuristic heuristic = Heuristic::automatic);
  [[nodiscard]] Fine estimate(Point from) const {
    if (!plain_) return estimate_in_full(from);
    return open_distance(Moves::eight, std::int64_t{from.x} - plain_->goal.x, std::int64_t{from.y} - plain_->goal.y,
                         plain_->straight, plain_->diagonal);
  }
  // False if every path from there that takes a link costs this much or more.
  [[nodiscard]] bool a_link_may_beat(QueryContext& context, Point from, Fine cost) const;

 private:
  struct Stone {
    const LinkArc* arc = nullptr;
    Fine rest = 0;  // from its start to a goal, taking it
  };

  // The usual case, where nothing but the steps to one cell counts.
  struct Plain {
    Point goal;
    Fine straight = 0;
    Fine diagonal = 0;
  };

  [[nodiscard]] Fine estimate_in_full(Point from) const;
  [[nodiscard]] Fine diagonal_length() const;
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
  std::optional<Plain> plain_;
};

}  // namespace overland::detail
