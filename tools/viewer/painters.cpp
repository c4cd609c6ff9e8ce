// Turns pages into texels: every cell when near, and samples when far.
#include "tools/viewer/painters.hpp"

#include <imgui.h>

#include <algorithm>
#include <bit>
#include <utility>

#include "runtime/inspect/inspect.hpp"
#include "tools/viewer/background.hpp"

namespace overland::tools::viewer {
namespace {

using namespace detail;

constexpr int draft_blocks = 8;       // a side, in a draft of any layer
constexpr int graph_blocks = 32;      // a side, in a tile made from chunks
constexpr int samples_per_texel = 8;  // a side
constexpr Colour clear{0, 0, 0, 0};
constexpr Colour no_room = rgb(0x7F1D1D, 150);

// A tile being painted, addressed by cells.
class Easel {
 public:
  explicit Easel(TileKey key) : zoom_(key.zoom), rect_(key.rect()) {}

  [[nodiscard]] const Rect& rect() const { return rect_; }
  [[nodiscard]] std::int32_t cells_per_texel() const { return 1 << zoom_; }

  // Colours every texel that the cells touch.
  void fill(const Rect& cells, Colour colour) {
    const Rect part = overlap(rect_, cells);
    if (part.empty() || colour.alpha == 0) return;
    if (texels_.empty()) texels_.assign(std::size_t{tile_side} * tile_side, clear);
    const int left = (part.x - rect_.x) >> zoom_;
    const int right = (part.x - rect_.x + part.width - 1) >> zoom_;
    const int bottom = (part.y - rect_.y + part.height - 1) >> zoom_;
    for (std::ptrdiff_t y = (part.y - rect_.y) >> zoom_; y <= bottom; ++y) {
      std::fill_n(texels_.begin() + y * tile_side + left, right - left + 1, colour);
    }
  }
  Texels finish() { return std::move(texels_); }

 private:
  int zoom_;
  Rect rect_;
  Texels texels_;
};

// Cuts a square into smaller ones, and visits each.
template <class Visit>
void for_each_piece(const Rect& whole, std::int32_t side, Visit visit) {
  for (std::int32_t y = 0; y < whole.height; y += side) {
    for (std::int32_t x = 0; x < whole.width; x += side) visit(Rect{whole.x + x, whole.y + y, side, side});
  }
}

constexpr Point middle_of(const Rect& rect) { return {rect.x + rect.width / 2, rect.y + rect.height / 2}; }

// Paints a tile in up to `blocks` blocks a side, by `paint(easel, view, block, middle, exact)`. A block is exact if it
// is one `unit` wide, and can be painted cell by cell; a wider one takes its colour from its middle.
template <class Paint>
TilePainter block_painter(const Snapshot& snapshot, std::int32_t unit, int blocks, Paint paint) {
  return [=](TileKey key, Quality quality, const std::stop_token& stop) {
    Easel easel(key);
    PageView view(pages_of(snapshot));
    const std::int32_t side = std::max(unit, easel.rect().width / (quality == Quality::draft ? draft_blocks : blocks));
    for_each_piece(easel.rect(), side, [&](const Rect& block) {
      const Rect inside = overlap(block, snapshot.info().bounds);
      if (inside.empty()) return;
      leave_if_stopped(stop);
      paint(easel, view, side == unit ? block : inside, middle_of(inside), side == unit);
      view.release();
    });
    return easel.finish();
  };
}

// Of a square within the page.
Colour mean_colour(const TerrainPage& page, const KindColours& colours, const Rect& square) {
  const int stride = std::max(1, square.width / samples_per_texel);
  std::array<unsigned, 3> sums{};
  unsigned samples = 0;
  unsigned present = 0;
  for (int y = stride / 2; y < square.height; y += stride) {
    for (int x = stride / 2; x < square.width; x += stride) {
      const std::size_t index = index_in_page({square.x + x, square.y + y});
      ++samples;
      if (!page.present[index]) continue;
      const bool shows_wall = square.width > 1 && walls_at(page, index) != 0;
      const Colour colour = shows_wall ? colours::thin_wall : colours[page.kinds[index]];
      sums = {sums[0] + colour.red, sums[1] + colour.green, sums[2] + colour.blue};
      ++present;
    }
  }
  if (present == 0) return clear;
  const auto byte = [](unsigned value) { return static_cast<std::uint8_t>(value); };
  return {byte(sums[0] / present), byte(sums[1] / present), byte(sums[2] / present), byte(255 * present / samples)};
}

Colour region_colour(std::optional<std::size_t> hash) {
  if (!hash) return clear;
  const float hue = static_cast<float>(*hash % 1000) / 1000;
  float red = 0;
  float green = 0;
  float blue = 0;
  ImGui::ColorConvertHSVtoRGB(hue, 0.75F, 255, red, green, blue);
  return {static_cast<std::uint8_t>(red), static_cast<std::uint8_t>(green), static_cast<std::uint8_t>(blue), 150};
}

// Colours the texels of a chunk whose middle cell is in `cells`.
void fill_cells(Easel& easel, const Rect& chunk, const BitGrid& cells, Colour colour) {
  for_each_piece(chunk, easel.cells_per_texel(), [&](const Rect& texel) {
    if (has(cells, spot_of(middle_of(texel)))) easel.fill(overlap(texel, chunk), colour);
  });
}

void paint_regions(Easel& easel, PageView& view, const Rect& bounds, Sheet sheet, const Rect& chunk) {
  const PagePin pin(view);
  const Ground& ground = view.chunk(sheet, chunk_of({chunk.x, chunk.y})).ground;
  BitGrid left = ground.rows;
  for (int y = 0; y < chunk_side; ++y) {
    while (left[y] != 0) {
      const Spot seed{std::countr_zero(left[y]), y};
      const BitGrid part = flood(ground, seed);
      for (int row = y; row < chunk_side; ++row) left[row] &= ~part[row];
      fill_cells(easel, chunk, part,
                 region_colour(region_hash(view, bounds, sheet, {chunk.x + seed.x, chunk.y + seed.y})));
    }
  }
}

}  // namespace

TilePainter terrain_painter(const Snapshot& snapshot, std::int32_t layer) {
  const auto paint = [colours = kind_colours(snapshot.info()), layer](Easel& easel, PageView& view, const Rect& block,
                                                                      Point middle, bool exact) {
    const ClusterCoord where = cluster_of(middle, Level::page);
    const TerrainPage& page = view.terrain(layer, where);
    if (!exact) return easel.fill(block, mean_colour(page, colours, rect_of(where, layer)));
    for_each_piece(block, easel.cells_per_texel(),
                   [&](const Rect& texel) { easel.fill(texel, mean_colour(page, colours, texel)); });
  };
  return block_painter(snapshot, page_side, tile_side, paint);
}

TilePainter region_painter(const Snapshot& snapshot, Sheet sheet) {
  const auto paint = [sheet, bounds = snapshot.info().bounds](Easel& easel, PageView& view, const Rect& block,
                                                              Point middle, bool exact) {
    if (exact) return paint_regions(easel, view, bounds, sheet, block);
    easel.fill(block, region_colour(region_hash(view, bounds, sheet, middle)));
  };
  return block_painter(snapshot, chunk_side, graph_blocks, paint);
}

TilePainter clearance_painter(const Snapshot& snapshot, Sheet sheet) {
  const auto paint = [sheet](Easel& easel, PageView& view, const Rect& block, Point middle, bool exact) {
    BitGrid shut = view.chunk(sheet, chunk_of(middle)).ground.rows;
    for (std::uint32_t& row : shut) row = ~row;
    if (exact) return fill_cells(easel, block, shut, no_room);
    if (has(shut, spot_of(middle))) easel.fill(block, no_room);
  };
  return block_painter(snapshot, chunk_side, graph_blocks, paint);
}

TilePainter trace_painter(std::shared_ptr<const Trace> trace, std::int32_t layer) {
  return [trace = std::move(trace), layer](TileKey key, Quality /*quality*/, const std::stop_token& /*stop*/) {
    Easel easel(key);
    Rect area = easel.rect();
    area.layer = layer;
    for (const Rect& chunk : trace->corridor) {
      if (chunk.layer == layer) easel.fill(chunk, colours::corridor);
    }
    for (const auto& [cells, colour] : {std::pair(&trace->closed, colours::closed), {&trace->open, colours::open}}) {
      for (const Cell cell : *cells) {
        if (area.contains(cell)) easel.fill({cell.x, cell.y, 1, 1}, colour);
      }
    }
    return easel.finish();
  };
}

}  // namespace overland::tools::viewer
