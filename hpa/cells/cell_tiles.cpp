// What a search over cells knows of each, kept chunk by chunk so that it grows only where the search goes.
#include "hpa/cells/cell_tiles.hpp"

#include <algorithm>

namespace overland::detail {
namespace {

constexpr std::uint32_t tile_limit = CellTile::unknown / chunk_cells;
constexpr std::int64_t work_for_a_tile = 12;

void copy_costs(const Ground& ground, std::array<std::uint8_t, chunk_cells>& costs) {
  if (!ground.costs.empty()) {
    std::copy(ground.costs.begin(), ground.costs.end(), costs.begin());
    return;
  }
  costs.fill(ground.range.least);
  if (ground.range.empty()) return;
  BitGrid everything;
  everything.fill(~std::uint32_t{0});
  for_each_spot(without(everything, ground.rows), [&](Spot spot) { costs[spot.index()] = blocked; });
}

}  // namespace

void CellTiles::reset(const Goals* goals) {
  goals_ = goals;
  count_ = 0;
  first_ids_.clear();
}

CellId CellTiles::id_of(QueryContext& context, Cell cell) {
  return first_id(context, chunk_of(point_of(cell)), cell.layer) + static_cast<CellId>(spot_of(point_of(cell)).index());
}

CellId CellTiles::first_id(QueryContext& context, ChunkCoord chunk, std::int32_t layer) {
  const auto [known, is_new] = first_ids_.insert({chunk.x, chunk.y, layer}, size());
  const CellId first = *known;
  if (!is_new) return first;

  if (count_ == tile_limit) throw Failure(ErrorCode::over_budget, "the search covers more than 2^32 cells");
  context.check_scratch(bytes() + sizeof(CellTile));
  if (count_ == tiles_.size()) tiles_.push_back(std::make_unique<CellTile>());
  CellTile& tile = *tiles_[count_++];
  tile.chunk = chunk;
  tile.layer = layer;
  tile.marks.fill(0);
  tile.around.fill(CellTile::unknown);
  tile.goals = goals_ != nullptr ? goals_->cells_in(chunk, layer) : BitGrid{};
  tile.link_starts = {};
  if (context.links != nullptr) {
    for (const LinkArc& arc : context.links->arcs_from(chunk, layer)) {
      const Spot spot = spot_of(point_of(arc.from));
      tile.link_starts[spot.y] |= std::uint32_t{1} << spot.x;
    }
  }
  copy_costs(context.view.chunk(context.sheet(layer), chunk).ground, tile.costs);
  context.view.relieve();
  context.work_left -= work_for_a_tile;
  return first;
}

}  // namespace overland::detail
