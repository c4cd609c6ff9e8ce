// What a search over cells knows of each, kept chunk by chunk so that it grows only where the search goes.
#pragma once
#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "chunks/base/flat_map.hpp"
#include "chunks/grid/bit_grids.hpp"
#include "hpa/search/goals.hpp"
#include "hpa/search/query_context.hpp"

namespace overland::detail {

// A tile's number times the cells of a chunk, plus the cell's index there.
using CellId = std::uint32_t;
constexpr std::size_t index_of(CellId id) { return id % chunk_cells; }
constexpr Spot spot_of(CellId id) {
  return {static_cast<int>(id % chunk_side), static_cast<int>(id / chunk_side % chunk_side)};
}

// It copies the costs, so a search holds no page, whatever area it covers.
struct CellTile {
  static constexpr CellId unknown = ~CellId{0};

  std::array<Fine, chunk_cells> spent;  // meaningless where the mark is 0
  std::array<std::uint8_t, chunk_cells> marks;
  std::array<std::uint8_t, chunk_cells> costs;
  BitGrid goals;
  BitGrid link_starts;
  std::array<CellId, 9> around;  // the first cell of each neighbouring tile, row by row
  ChunkCoord chunk;
  std::int32_t layer = 0;
};

class CellTiles {
 public:
  // The goals may be null. They must outlive the search.
  void reset(const Goals* goals);

  [[nodiscard]] CellId size() const { return count_ * chunk_cells; }
  [[nodiscard]] std::size_t bytes() const { return count_ * sizeof(CellTile); }
  [[nodiscard]] CellTile& tile_of(CellId id) const { return *tiles_[id / chunk_cells]; }
  [[nodiscard]] Cell cell_of(CellId id) const { return cell_at(tile_of(id).chunk, spot_of(id), tile_of(id).layer); }

  // These two add the tile if it is new, and may relieve the view.
  CellId id_of(QueryContext& context, Cell cell);
  CellId beside(QueryContext& context, CellId id, Step step) {
    const Spot to{spot_of(id).x + step.dx, spot_of(id).y + step.dy};
    const int dx = to.x >> chunk_shift;
    const int dy = to.y >> chunk_shift;
    CellTile& tile = tile_of(id);
    CellId& first = tile.around[(dy + 1) * 3 + dx + 1];
    if (first == CellTile::unknown) first = first_id(context, {tile.chunk.x + dx, tile.chunk.y + dy}, tile.layer);
    return first + static_cast<CellId>(spot_of(Point{to.x, to.y}).index());
  }

 private:
  struct KeyHash {
    std::size_t operator()(const Cell& key) const {
      return PlaceHash{}(key) + static_cast<std::size_t>(key.layer) * 97;
    }
  };

  CellId first_id(QueryContext& context, ChunkCoord chunk, std::int32_t layer);

  const Goals* goals_ = nullptr;
  std::vector<std::unique_ptr<CellTile>> tiles_;  // those from `count_` on are spare
  std::uint32_t count_ = 0;
  FlatMap<Cell, CellId, KeyHash> first_ids_;  // by chunk and layer
};

}  // namespace overland::detail
