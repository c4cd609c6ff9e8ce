// A profile resolved against a world's kinds, and the ground that follows from it.
#include "chunks/terrain/cost_rule.hpp"

#include <algorithm>
#include <numeric>

#include "chunks/base/failure.hpp"

namespace overland::detail {
namespace {

constexpr int size_limit = 8;
constexpr int wall_distance_limit = 8;

using ChunkCosts = std::array<std::uint8_t, chunk_cells>;
// The passable cells of a chunk and a margin around it: bit x of word y.
using Window = std::array<std::uint64_t, chunk_side + 2 * wall_distance_limit + size_limit>;

int whole_root(int square) {
  int root = 0;
  while ((root + 1) * (root + 1) <= square) ++root;
  return root;
}

// Looks up the costs of a run of cells that lies in one page.
void read_run(PageView& view, const CostRule& rule, Point first, std::int32_t layer, std::span<std::uint8_t> costs) {
  const TerrainPage& page = view.terrain(layer, cluster_of(first, Level::page));
  const std::size_t start = (first.y & (page_side - 1)) * page_side + (first.x & (page_side - 1));
  std::ranges::transform(std::span(page.kinds).subspan(start, costs.size()), costs.begin(),
                         [&rule](Kind kind) { return rule.costs[kind]; });
  if (rule.costs[0] == blocked) return;
  for (std::size_t i = 0; i < costs.size(); ++i)
    if (!page.present[start + i]) costs[i] = blocked;
}

std::uint64_t read_open_row(PageView& view, const CostRule& rule, Point first, std::int32_t layer, int length) {
  std::array<std::uint8_t, 64> costs{};
  const int in_first_page = std::min(length, page_side - (first.x & (page_side - 1)));
  read_run(view, rule, first, layer, std::span(costs).first(in_first_page));
  if (in_first_page < length) {
    read_run(view, rule, {first.x + in_first_page, first.y}, layer,
             std::span(costs).subspan(in_first_page, length - in_first_page));
  }
  std::uint64_t open = 0;
  for (int x = 0; x < length; ++x) open |= static_cast<std::uint64_t>(costs[x] != blocked) << x;
  return open;
}

// Where the whole of an agent's square fits, from `margin` cells before the chunk to as many after it.
Window standing_room(PageView& view, const CostRule& rule, Point origin, std::int32_t layer, int margin) {
  const int length = chunk_side + 2 * margin + rule.size - 1;
  Window room{};
  for (int y = 0; y < length; ++y) {
    const std::uint64_t open = read_open_row(view, rule, {origin.x - margin, origin.y - margin + y}, layer, length);
    room[y] = open;
    for (int x = 1; x < rule.size; ++x) room[y] &= open >> x;
  }
  for (int y = 0; y + rule.size <= length; ++y)
    for (int below = 1; below < rule.size; ++below) room[y] &= room[y + below];
  return room;
}

// The cells of row `y` of the window that have a cell without room within the rule's wall distance.
std::uint64_t near_walls(const Window& room, int y, const CostRule& rule, int margin) {
  std::uint64_t near = 0;
  for (int dy = -margin; dy <= margin; ++dy) {
    const std::uint64_t walls = ~room[y + dy];
    for (int dx = whole_root(rule.wall_distance_squared - dy * dy); dx >= 0; --dx) near |= walls << dx | walls >> dx;
  }
  return near;
}

void apply_clearance(PageView& view, const CostRule& rule, Point origin, std::int32_t layer, ChunkCosts& costs) {
  const int margin = whole_root(rule.wall_distance_squared);
  const Window room = standing_room(view, rule, origin, layer, margin);
  for (int y = 0; y < chunk_side; ++y) {
    const std::uint64_t fits = room[y + margin] >> margin;
    const std::uint64_t near = near_walls(room, y + margin, rule, margin) >> margin;
    for (int x = 0; x < chunk_side; ++x) {
      std::uint8_t& cost = costs[Spot{x, y}.index()];
      if ((fits >> x & 1) == 0) {
        cost = blocked;
      } else if ((near >> x & 1) != 0) {
        cost = static_cast<std::uint8_t>(std::min(cost + rule.wall_penalty, 255));
      }
    }
  }
}

}  // namespace

CostRule resolve(const Profile& profile, std::span<const KindInfo> kinds) {
  const auto refuse = [&profile](const char* cause) {
    throw Failure(ErrorCode::invalid_argument, "profile \"" + profile.name + "\": " + cause);
  };
  if (profile.size < 1 || profile.size > size_limit) refuse("the size must be from 1 to 8");
  if (!(profile.wall_distance >= 0 && profile.wall_distance <= wall_distance_limit))
    refuse("the wall distance must be from 0 to 8");

  CostRule rule;
  std::iota(rule.costs.begin(), rule.costs.end(), std::uint8_t{0});
  for (const KindInfo& kind : kinds) rule.costs[kind.kind] = kind.cost;
  for (const KindCost& kind : profile.costs) rule.costs[kind.kind] = kind.cost;
  rule.size = profile.size;
  if (profile.wall_distance >= 1 && profile.wall_penalty > 0) {
    rule.wall_distance_squared = static_cast<int>(profile.wall_distance * profile.wall_distance);
    rule.wall_penalty = profile.wall_penalty;
  }
  return rule;
}

Rect influence_of(const Rect& changed, const CostRule& rule) {
  const int after = whole_root(rule.wall_distance_squared);
  const int before = after + rule.size - 1;
  return {changed.x - before, changed.y - before, changed.width + before + after, changed.height + before + after,
          changed.layer};
}

Ground derive_ground(PageView& view, const CostRule& rule, ChunkCoord chunk, std::int32_t layer) {
  const Point origin = origin_of(chunk);
  ChunkCosts costs;
  for (int y = 0; y < chunk_side; ++y)
    read_run(view, rule, {origin.x, origin.y + y}, layer, std::span(costs).subspan(Spot{0, y}.index(), chunk_side));
  if (rule.size > 1 || rule.wall_distance_squared > 0) apply_clearance(view, rule, origin, layer, costs);
  return ground_of(costs);
}

}  // namespace overland::detail
