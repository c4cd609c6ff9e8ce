// Where the abstract graph's entrances are.
#include "tools/picture/entrances.hpp"

#include "runtime/inspect/inspect.hpp"

namespace overland::tools {

std::vector<Vec2> entrances_in(const Snapshot& snapshot, ProfileId profile, const Rect& area, int level) {
  using namespace detail;
  const WorldInfo& info = snapshot.info();
  if (level < 0 || level >= info.levels || area.layer < 0 || area.layer >= info.layers) return {};
  PageView pages(pages_of(snapshot));
  const ClusterRange squares = clusters_over(overlap(area, info.bounds), static_cast<Level>(level));
  std::vector<Vec2> middles;
  for (std::int64_t index = 0; index < squares.size(); ++index) {
    const ClusterCoord square = squares.at(index);
    const Point origin = origin_of(square);
    for (const Entrance& entrance : pages.graph(profile, square_of(square, area.layer)).entrances) {
      const Side side = entrance.side;
      // Both squares list it.
      if ((side == west || side == north) && squares.contains(beside(square, side))) continue;
      const Point cell = on_side(side, entrance.offset, side_of(square.level));
      middles.push_back({origin.x + cell.x + 0.5 * (1 + side_dx[side]), origin.y + cell.y + 0.5 * (1 + side_dy[side])});
    }
  }
  return middles;
}

}  // namespace overland::tools
