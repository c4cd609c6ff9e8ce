// Imports a Tiled map, by laying its layers over one another from the bottom up.
#include <array>
#include <set>
#include <unordered_map>

#include "tools/import/limits.hpp"
#include "tools/import/raster.hpp"
#include "tools/import/tiled/objects.hpp"
#include "tools/import/words.hpp"

namespace overland::tools::tiled {
namespace {

// The cells of a map, which may be sparse. Each is a kind, or one of the values above the kinds.
class Board {
 public:
  using Mark = std::uint16_t;
  static constexpr Mark untouched = 0x100;
  static constexpr Mark walled = 0x101;  // By a blocking layer, which nothing above can undo.

  Mark& at(std::int32_t x, std::int32_t y) {
    const std::uint64_t key = key_of(x, y);
    if (latest_ == nullptr || key != latest_key_) {
      const auto [block, is_new] = blocks_.try_emplace(key);
      if (is_new) block->second.fill(untouched);
      latest_ = &block->second;
      latest_key_ = key;
    }
    return (*latest_)[index_of(x, y)];
  }

  [[nodiscard]] std::int64_t cells() const { return std::ssize(blocks_) * side * side; }

  void read(const Rect& rect, std::span<Kind> kinds, Kind empty) const {
    auto out = kinds.begin();
    for (std::int32_t y = rect.y; y < rect.y + rect.height; ++y) {
      for (std::int32_t x = rect.x; x < rect.x + rect.width;) {
        const auto block = blocks_.find(key_of(x, y));
        for (const std::int32_t end = std::min((x | (side - 1)) + 1, rect.x + rect.width); x < end; ++x) {
          const Mark mark = block == blocks_.end() ? untouched : block->second[index_of(x, y)];
          *out++ = mark == untouched ? empty : mark == walled ? 0 : static_cast<Kind>(mark);
        }
      }
    }
  }

 private:
  static constexpr std::int32_t side = 32;
  using Block = std::array<Mark, side * side>;

  static std::uint64_t key_of(std::int32_t x, std::int32_t y) {
    return std::uint64_t{static_cast<std::uint32_t>(y) / side} << 32 | static_cast<std::uint32_t>(x) / side;
  }
  static std::size_t index_of(std::int32_t x, std::int32_t y) { return (y & (side - 1)) * side + (x & (side - 1)); }

  std::unordered_map<std::uint64_t, Block> blocks_;
  Block* latest_ = nullptr;
  std::uint64_t latest_key_ = 0;
};

// What a layer has from itself and from the groups around it.
struct LayerRule {
  bool read = true;
  bool blocks = false;
  std::optional<Kind> kind{};
  Vec2 offset{};
  int depth = 0;
};

class Compositor {
 public:
  Compositor(const Element& map, const Source& source)
      : source_(source), tilesets_(map, source), objects_(source, tilesets_) {
    const std::string infinite = lower_case(map.attribute("infinite").value_or("0"));
    infinite_ = infinite == "1" || infinite == "true";
    if (!infinite_) {
      const std::int64_t width = map.integer("width", 0, 0xffffffff);
      const std::int64_t height = map.integer("height", 0, 0xffffffff);
      map.place().check_size(width, height, limits::held_cells);
      bounds_ = {0, 0, static_cast<std::int32_t>(width), static_cast<std::int32_t>(height)};
    }
    const Vec2 tile{map.number("tilewidth").value_or(1), map.number("tileheight").value_or(1)};
    if (tile.x < 1 || tile.y < 1 || tile.x > 1e6 || tile.y > 1e6)
      map.place().refuse("the size of a tile is out of range");
    const bool isometric = lower_case(map.attribute("orientation").value_or("")) == "isometric";
    tile_pixels_ = {isometric ? tile.y : tile.x, tile.y};

    add_layers(map, {.read = source.options.tiled_layers.empty()});
    check_layer_names();
    if (!has_layers_) map.place().refuse("the map has no tile layer, and no object that blocks or has a cost");
    if (infinite_ && chunks_.empty()) map.place().refuse("the infinite map has no tiles");
  }

  Terrain finish() && {
    Terrain terrain;
    if (!infinite_) terrain.areas = {bounds_};
    for (const auto& [y, height, x, width] : chunks_) append_area(terrain.areas, {x, y, width, height});
    if (tile_pixels_.x == tile_pixels_.y) terrain.placement.cell_size = tile_pixels_.x;
    // A map of nothing but walls has its floor where there is no tile.
    const Kind empty = source_.legend.find("0").value_or(has_ground_ ? 0 : 1);
    terrain.read = [board = std::make_shared<const Board>(std::move(board_)), empty](const Rect& rect,
                                                                                     std::span<Kind> kinds) {
      board->read(rect, kinds, empty);
      return Status{};
    };
    return terrain;
  }

 private:
  LayerRule rule_of(const Element& layer, LayerRule rule) {
    const std::string name = lower_case(trimmed(layer.attribute("name").value_or("")));
    const auto among = [&](const std::vector<std::string>& names) {
      return std::ranges::any_of(names, [&](const std::string& other) { return lower_case(other) == name; });
    };
    names_.insert(name);
    const auto kind = stated_kind(layer, source_);
    const std::string word(name.begin(), std::ranges::find_if_not(name, is_letter));
    const bool told_to_block = among(source_.options.blocking_layers);
    rule.read |= told_to_block || among(source_.options.tiled_layers);
    rule.blocks |= told_to_block || (!kind && (word == "collision" || word == "collisions" || word == "walls"));
    if (kind) rule.kind = kind;
    rule.offset.x += layer.number("offsetx").value_or(0);
    rule.offset.y += layer.number("offsety").value_or(0);
    layer.check_limit(++rule.depth, limits::nesting, "levels of groups");
    return rule;
  }

  void add_layers(const Element& parent, const LayerRule& inherited) {
    parent.each(Part::layer, [&](const Element& layer) {
      const LayerRule rule = rule_of(layer, inherited);
      const std::string role = lower_case(layer.role());
      if (role == "group") return add_layers(layer, rule);
      if (!rule.read || role == "imagelayer") return;
      if (role == "objectgroup") return layer.each(Part::object, [&](const Element& item) { add_object(item, rule); });
      if (role != "tilelayer") layer.place().refuse("a layer of type " + in_quotes(role) + " is not known");
      has_layers_ = true;
      if (!infinite_) return add_tiles(layer, bounds_, rule);
      layer.each(Part::chunk, [&](const Element& chunk) { add_tiles(chunk, claim_chunk(chunk), rule); });
    });
  }

  Rect claim_chunk(const Element& chunk) {
    const auto read = [&](const char* name, std::int64_t least, std::int64_t most) {
      return static_cast<std::int32_t>(chunk.integer(name, least, most));
    };
    constexpr std::int64_t far = coordinate_limit - limits::side;
    const Rect rect{read("x", -far, far), read("y", -far, far), read("width", 1, limits::side),
                    read("height", 1, limits::side)};
    chunk.check_limit(std::int64_t{rect.width} * rect.height, limits::held_cells, "cells");
    chunks_.insert({rect.y, rect.height, rect.x, rect.width});
    return rect;
  }

  void add_tiles(const Element& owner, const Rect& rect, const LayerRule& rule) {
    const auto expected = static_cast<std::int64_t>(cell_count(rect));
    charge(owner, expected);
    const std::string size = size_text(rect.width, rect.height);
    const Kind plain = source_.legend.rest().value_or(1);
    std::int64_t count = 0;
    Cell next{rect.x, rect.y};
    std::uint32_t latest_id = 0;
    std::optional<Kind> kind;
    owner.read_tiles([&](std::span<const std::uint32_t> ids) {
      if ((count += std::ssize(ids)) > expected) owner.place().refuse("the layer has more tiles than fit in " + size);
      for (const std::uint32_t id : ids) {
        if (Tilesets::without_flags(id) != 0) {
          if (std::exchange(latest_id, id) != id) kind = tilesets_.kind_of(id);
          paint(owner, next, rule, kind ? kind : rule.kind, plain);
          has_ground_ |= !rule.blocks && (kind ? *kind : rule.kind.value_or(plain)) != 0;
        }
        next = next.x + 1 < rect.x + rect.width ? Cell{next.x + 1, next.y} : Cell{rect.x, next.y + 1};
      }
    });
    if (count < expected)
      owner.place().refuse("the layer has " + std::to_string(count) + " tiles, too few for " + size);
  }

  void add_object(const Element& element, const LayerRule& rule) {
    const Object object = objects_.read(element);
    charge(element, std::ssize(object.corners));
    const auto kind = object.kind ? object.kind : rule.kind;
    if (!kind && !rule.blocks) return;
    has_layers_ = true;
    std::vector<Vec2> outline = outline_of(object);
    for (Vec2& corner : outline) {
      corner = {(corner.x + rule.offset.x) / tile_pixels_.x, (corner.y + rule.offset.y) / tile_pixels_.y};
    }
    const auto paint_run = [&](const Rect& run) {
      for (std::int32_t x = run.x; x < run.x + run.width; ++x) paint(element, {x, run.y}, rule, kind, 0);
    };
    each_run_inside(outline, bounds_, paint_run, [&](std::int64_t work) { charge(element, work); });
  }

  // Something that states no kind is `plain` ground if it is the first in its cell, and decoration otherwise.
  void paint(const Element& owner, Cell cell, const LayerRule& rule, std::optional<Kind> kind, Kind plain) {
    Board::Mark& mark = board_.at(cell.x, cell.y);
    if (rule.blocks) {
      mark = Board::walled;
    } else if (mark == Board::untouched || (kind && mark != Board::walled)) {
      mark = kind.value_or(plain);
    }
    if (infinite_) owner.check_limit(board_.cells(), limits::held_cells, "cells");
  }

  void charge(const Element& element, std::int64_t work) {
    element.check_limit(work_ += work, limits::tiled_work, "cells in all layers and objects together");
  }

  void check_layer_names() const {
    for (const auto* wanted : {&source_.options.tiled_layers, &source_.options.blocking_layers}) {
      for (const std::string& name : *wanted) {
        if (names_.contains(lower_case(name))) continue;
        std::string known;
        for (const std::string& other : names_) known += (known.empty() ? "" : ", ") + other;
        Location{source_.file}.refuse("there is no layer " + in_quotes(name) + ", only: " + printable(known),
                                      ErrorCode::invalid_argument);
      }
    }
  }

  const Source& source_;
  Tilesets tilesets_;
  ObjectReader objects_;
  bool infinite_ = false;
  Rect bounds_{-coordinate_limit, -coordinate_limit, 2 * coordinate_limit, 2 * coordinate_limit};
  Vec2 tile_pixels_;
  Board board_;
  std::set<std::array<std::int32_t, 4>> chunks_;  // y, height, x and width, so that rows of chunks sort together.
  std::set<std::string> names_;
  std::int64_t work_ = 0;
  bool has_layers_ = false;
  bool has_ground_ = false;
};

void check_is_square_map(const Element& root) {
  if (const std::string role = lower_case(root.role()); role != "map") {
    root.place().refuse(role == "tileset" ? "this is a tileset; give the map that uses it" : "this is not a Tiled map");
  }
  const std::string orientation = lower_case(root.attribute("orientation").value_or("orthogonal"));
  if (orientation == "orthogonal" || orientation == "isometric") return;
  root.place().refuse("the map is " + printable(orientation, 48) +
                      ", and its cells do not form a square grid; only orthogonal and isometric maps can be imported");
}

}  // namespace
}  // namespace overland::tools::tiled

namespace overland::tools {

Terrain import_tiled(const Source& source) {
  Terrain terrain;
  tiled::visit_file(source.file, [&](const tiled::Element& root) {
    tiled::check_is_square_map(root);
    terrain = tiled::Compositor(root, source).finish();
  });
  return terrain;
}

}  // namespace overland::tools
