// How far a field has been built, to bytes and back. A lockstep crowd's timing depends on that.
#include "runtime/field/field_save.hpp"

#include <algorithm>

#include "runtime/field/value_archive.hpp"

namespace overland::detail {

struct FieldLayout {
  static void describe(auto& archive, Square& chunk) {
    Cell first = cell_at(chunk, {});
    archive(first);
    chunk = square_of(first);
  }

  static void describe(auto& archive, FieldSource& source) { archive(source.cell, source.cost); }

  static void describe(auto& archive, FieldSources& sources) {
    std::vector<FieldSource> listed;
    for (const auto& [chunk, in_chunk] : sources.by_chunk())
      for (const Source& source : in_chunk)
        listed.push_back({cell_at(chunk, source.spot), static_cast<double>(source.ticks) / straight_ticks});
    archive(listed);
    sources = FieldSources(listed);
  }

  static void describe(auto& archive, Port& port) {
    archive(port.near, port.far, port.ticks, port.value);
    archive.check(port.near < chunk_cells && port.ticks <= no_way && port.value <= no_way);
  }

  static void describe_values(auto& archive, std::span<std::uint32_t> values) {
    archive.stream().array(values);
    archive.check(std::ranges::max(values) <= no_way);
  }

  static void describe(auto& archive, ChunkField& field) {
    archive(field.base);
    archive.check(field.base == never || field.base <= 2 * Ticks{no_way});
    if (!field.solved()) return;
    archive(field.distances.is_wide);
    if (!field.distances.is_wide) return archive.stream().array(std::span<std::uint16_t>(field.distances.narrow));
    for (std::uint32_t& value : field.distances.wide) value = std::min(value, no_way);
    describe_values(archive, field.distances.wide);
  }

  static std::vector<Square> places_of(const auto& tiles) {
    std::vector<Square> places;
    for (const FieldTile* tile : tiles) places.push_back(tile->place);
    return places;
  }

  template <class Archive>
  static void describe(Archive& archive, FieldSearch& search) {
    FieldTiles& tiles = search.tiles_;
    std::vector<Square> all;
    for (const auto& [page, block] : tiles.blocks())
      for (const auto& tile : block)
        if (tile) all.push_back(tile->place);
    std::ranges::sort(all);
    std::vector<Square> with_interior = places_of(tiles.with_interior_);
    std::vector<Square> doubted = places_of(search.doubted_);
    archive(search.sources_, search.sweeps_, all, with_interior, doubted);

    for (const Square place : all) {
      FieldTile& tile = tiles.get(place);
      std::vector<Port> ports = tile.ports;
      std::uint32_t queued_at = tile.queued_at;
      for (auto& side : tile.rim) describe_values(archive, side);
      archive(ports, queued_at, tile.outdated, tile.ever_solved);
      tiles.set_ports(tile, ports);
      search.enqueue(tile, queued_at);
    }
    for (const Square place : with_interior) {
      FieldTile* tile = tiles.find(place);
      archive.check(tile != nullptr && (!Archive::reads || !tile->interior));
      if (Archive::reads) {
        tile->interior = std::make_unique<ChunkField>();
        tiles.with_interior_.push_back(tile);
      }
      archive(*tile->interior);
    }
    for (const Square place : doubted) search.doubt(tiles.find(place));
  }

  static void describe(auto& archive, FieldState& field) {
    archive(field.search_, field.staged_, field.generation_, field.awaited_);
  }
};

void write_field(Writer& writer, FieldState& field) { ValueArchive<Writer, FieldLayout>{writer}(field); }

std::unique_ptr<FieldState> read_field(Reader& reader, const FieldState& like) {
  auto field = std::make_unique<FieldState>(like.world(), like.world()->newest(), like.options());
  field->restart({}, like.options().range);
  ValueArchive<Reader, FieldLayout>{reader}(*field);
  return field;
}

}  // namespace overland::detail
