// What the graph of one profile follows from, beside the terrain and the links.
#pragma once
#include "chunks/terrain/cost_rule.hpp"

namespace overland::detail {

struct GraphSpec {
  ProfileId profile = ProfileId::standard;
  CostRule rule;
  Moves moves = Moves::eight;
  Rect bounds;  // of the whole world: `top_clusters(bounds)` are the highest clusters
  int layers = 1;
};

}  // namespace overland::detail
