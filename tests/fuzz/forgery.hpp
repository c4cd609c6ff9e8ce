// A small world and save, and the means to alter their records past the checksums.
#pragma once
#include <map>

#include <overland/overland.hpp>

#include "chunks/format/record.hpp"
#include "tests/fuzz/fuzz_input.hpp"

namespace overland::fuzz {

using detail::Bytes;
using detail::require;

// Three levels, weighted and uniform chunks, a gap, a bridge, walls, links and heights, in few cells.
inline Terrain small_terrain() {
  Terrain terrain{
      .areas = {{470, -20, 100, 50}, {1500, 0, 8, 8}, {505, 2, 12, 3, 1}},
      .links = {{.from = {471, 1}, .to = {1501, 1}}, {.from = {478, 3}, .to = {483, 3}, .two_way = false, .groups = 1}},
      .seams = {{{504, 2}, CellEdge::east, 3, 1}, {{516, 2, 1}, CellEdge::east, 3, 0}}};
  terrain.read_walls = [](const Rect& rect, std::span<std::uint8_t> walls) {
    for (int cell = 0; cell < std::ssize(walls); ++cell)
      walls[cell] = rect.x + cell % rect.width == 490 && cell % 7 != 0 ? east_wall : 0;
    return Status{};
  };
  terrain.read = [](const Rect& rect, std::span<Kind> kinds) {
    for (int cell = 0; cell < std::ssize(kinds); ++cell) {
      const int x = rect.x + cell % rect.width;
      const int y = rect.y + cell / rect.width;
      kinds[cell] = static_cast<Kind>(x % 20 == 0 && y % 9 != 0 ? 0 : (x > 540 && y > 10 ? 3 : 1));
    }
    return Status{};
  };
  terrain.read_heights = [](const Rect&, std::span<float>) { return Status{}; };
  return terrain;
}

// Each three bytes of the input overwrite one byte of the record's content. One left over cuts it short.
inline Bytes forged(std::string_view name, const Bytes& record, std::span<const std::uint8_t> input) {
  static const detail::RecordCodec codec;
  Bytes content = codec.unseal(name, record, detail::record_limit);
  for (; input.size() >= 3; input = input.subspan(3))
    content[static_cast<std::size_t>(input[0] << 8 | input[1]) % content.size()] = std::byte{input[2]};
  if (input.size() == 1) content.resize(content.size() - input[0] % content.size());
  return codec.seal(name, content);
}

// Any answer will do, short of a crash or a hang.
inline void use(World& world) {
  Pathfinder finder(world);
  Path path;
  for (const Cell goal : {Cell{565, 25}, Cell{475, 20}, Cell{510, -3}, Cell{1505, 5}, Cell{510, 3, 1}}) {
    for (const Algorithm algorithm : {Algorithm::optimal, Algorithm::hierarchy})
      finder.find({.start = {472, -18}, .goal = goal, .algorithm = algorithm, .smooth = goal.y < 0}, path);
  }
  Edits edits;
  edits.place_box({511, -10, 2, 15});
  static_cast<void>(world.commit(edits));
  static_cast<void>(world.still_valid(path));
  finder.find({.start = {565, 25}, .goal = {472, -18}, .first_stretch = true}, path);
}

}  // namespace overland::fuzz
