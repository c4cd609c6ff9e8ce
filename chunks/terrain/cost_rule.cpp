// A profile resolved against a world's kinds.
#include "chunks/terrain/cost_rule.hpp"

#include <algorithm>
#include <numeric>

#include "chunks/base/failure.hpp"

namespace overland::detail {
namespace {

constexpr int size_limit = 8;
constexpr int wall_distance_limit = 8;

}  // namespace

int CostRule::wall_reach(int across) const {
  int reach = 0;
  while ((reach + 1) * (reach + 1) + across * across <= wall_distance_squared) ++reach;
  return reach;
}

CostRule resolve(const Profile& profile, std::span<const KindInfo> kinds) {
  const auto refuse = [&profile](const char* cause) {
    throw Failure(ErrorCode::invalid_argument, "profile \"" + profile.name + "\": " + cause);
  };
  if (profile.size < 1 || profile.size > size_limit) refuse("the size must be from 1 to 8");
  if (!(profile.wall_distance >= 0 && profile.wall_distance <= wall_distance_limit))
    refuse("the wall distance must be from 0 to 8");

  if (profile.shape < 0 || profile.shape >= shape_limit) refuse("the shape must be from 0 to 7");

  CostRule rule;
  std::iota(rule.costs.begin(), rule.costs.end(), std::uint8_t{0});
  for (const KindInfo& kind : kinds) rule.costs[kind.kind] = kind.cost;
  for (const KindCost& kind : profile.costs) rule.costs[kind.kind] = kind.cost;
  rule.size = profile.size;
  rule.shape_bit = static_cast<std::uint8_t>(1 << profile.shape);
  if (profile.wall_distance >= 1 && profile.wall_penalty > 0) {
    rule.wall_distance_squared = static_cast<int>(profile.wall_distance * profile.wall_distance);
    rule.wall_penalty = profile.wall_penalty;
  }
  return rule;
}

Rect influence_of(const Rect& changed, const CostRule& rule, Features features) {
  // An edge belongs to the cell before it, and shows in the steps of the cells around it.
  const int after = rule.wall_reach() + (features.edges() ? 2 : 0);
  const int before = after + rule.size - 1;
  return {changed.x - before, changed.y - before, changed.width + before + after, changed.height + before + after,
          changed.layer};
}

}  // namespace overland::detail
