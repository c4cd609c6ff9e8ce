// What a field keeps for each chunk, within its memory limit.
#pragma once
#include <array>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <memory>
#include <unordered_map>
#include <vector>

#include "chunks/base/flat_map.hpp"
#include "chunks/kernel/chunk_field.hpp"
#include "runtime/version/cell_reader.hpp"

namespace overland::detail {

// A chunk of some layer.
struct LayerChunk {
  std::int32_t x = 0;
  std::int32_t y = 0;
  std::int32_t layer = 0;
  [[nodiscard]] constexpr ChunkCoord chunk() const { return {x, y}; }
  friend constexpr auto operator<=>(const LayerChunk&, const LayerChunk&) = default;
};
constexpr LayerChunk place_of(Cell cell) { return {cell.x >> chunk_shift, cell.y >> chunk_shift, cell.layer}; }

// The values along each side of a chunk, or `no_way`.
using Rim = std::array<std::array<std::uint32_t, chunk_side>, 4>;

// The rim is all that the rest of the field depends on. The interior follows from the neighbours' rims, so it can be
// dropped and solved again.
struct FieldTile {
  LayerChunk place;
  Rim rim;
  std::unique_ptr<ChunkField> interior;    // if `solved`, it agrees with the rim
  std::array<FieldTile*, 8> neighbours{};  // in the order of `all_steps`; null until looked up
  std::uint32_t queued_at = no_way;        // no value that is still to fall here will be lower
  bool doubted = false;                    // whether its values may have lost what they stood on
  bool outdated = false;     // whether its interior is from before an edit, and good only as a rough guide
  bool ever_solved = false;  // if not, its rim is all `no_way`

  [[nodiscard]] bool has_values() const { return interior && interior->solved(); }
  [[nodiscard]] bool solved() const { return has_values() && !outdated; }
};

enum class Values : std::uint8_t { sound, outdated_too };

class FieldTiles {
 public:
  // The tiles of one page, by `index_in_parent`. Its place is the page's.
  using Block = std::array<std::unique_ptr<FieldTile>, cluster_children>;

  explicit FieldTiles(std::size_t memory_limit) : memory_limit_(memory_limit) {}

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] std::size_t bytes() const;
  [[nodiscard]] const auto& blocks() const { return blocks_; }

  void clear();
  [[nodiscard]] FieldTile* find(LayerChunk place);
  FieldTile& get(LayerChunk place);
  FieldTile* find_neighbour(FieldTile& tile, std::size_t direction);
  FieldTile& neighbour(FieldTile& tile, std::size_t direction);

  // Throws a Failure unless there is room for an interior and this many more tiles, if all else is dropped.
  void require_room(std::size_t more_tiles) const;
  // Gives the tile an interior if it has none, and takes the oldest from others as the limit demands.
  ChunkField& interior_of(FieldTile& tile);
  // A tile with all that is around it. It is good until the next call here or to the reader.
  Neighbourhood around(CellReader& cells, ProfileId profile, FieldTile& tile, Values values = Values::sound);

 private:
  struct Hash {
    std::size_t operator()(const LayerChunk& place) const {
      return PlaceHash{}(place) + static_cast<std::size_t>(place.layer);
    }
  };
  const ChunkField& stand_in_for(const FieldTile& tile, std::size_t direction);

  std::size_t memory_limit_;
  std::size_t size_ = 0;
  std::unordered_map<LayerChunk, Block, Hash> blocks_;
  std::deque<FieldTile*> with_interior_;  // the oldest first
  std::array<ChunkField, 8> stand_ins_;
};

}  // namespace overland::detail
