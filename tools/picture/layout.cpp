// Arranging a page.
#include "tools/picture/layout.hpp"

#include "tools/picture/lettering.hpp"

namespace overland::tools {
namespace {

// The text, or as much of it as fits before an ellipsis.
std::string fitted(std::string text, const TextStyle& style, double room) {
  constexpr std::size_t longest = 200;
  if (text.size() <= longest && text_width(text, style) <= room) return text;
  text.resize(std::min(text.size(), longest));
  while (!text.empty() && text_width(text + "...", style) > room) text.pop_back();
  return text + "...";
}

void draw_key(Bitmap& page, const Key& key, Vec2 start, double unit) {
  const Vec2 middle{start.x + unit, start.y - unit / 2};
  switch (key.shape) {
    case Key::Shape::line:
      page.cover_line({middle.x - 0.8 * unit, middle.y}, {middle.x + 0.8 * unit, middle.y}, unit / 5);
      break;
    case Key::Shape::dot:
      page.cover_disc({middle.x + 0.5 * unit, middle.y}, unit / 2);
      break;
    case Key::Shape::square:
      page.cover_box({middle.x, start.y - unit}, {middle.x + unit, start.y});
      break;
  }
  page.paint(key.colour);
}

// The legend, flowing from left to right in as many lines as it needs.
Bitmap draw_legend(std::span<const Key> legend, int width, int unit) {
  const TextStyle style{.height = 1.0 * unit};
  const double label_offset = 2.6 * unit;
  std::vector<std::pair<Vec2, std::string>> placed;
  Vec2 pen{0.6 * unit, 2.2 * unit};
  for (const Key& key : legend) {
    std::string label = fitted(key.label, style, width - label_offset - unit);
    const double length = label_offset + text_width(label, style);
    if (!placed.empty() && pen.x + length > width) pen = {0.6 * unit, pen.y + 2.2 * unit};
    placed.emplace_back(pen, std::move(label));
    pen.x += length + 1.2 * unit;
  }
  Bitmap strip(width, legend.empty() ? 0 : static_cast<int>(pen.y + 1.3 * unit), colours::paper);
  for (std::size_t index = 0; index < legend.size(); ++index) {
    const auto& [start, label] = placed[index];
    draw_key(strip, legend[index], start, unit);
    draw_text(strip, {start.x + label_offset, start.y}, label, style);
  }
  return strip;
}

}  // namespace

int columns_for(std::size_t count, double shape) {
  constexpr double screen_shape = 1.7;
  const auto maps = static_cast<int>(count);
  const auto misfit = [&](int columns) {
    const int rows = (maps + columns - 1) / columns;
    return std::abs(std::log(shape * columns / rows / screen_shape)) + 2.0 * (rows * columns - maps) / maps;
  };
  int best = 1;
  for (int columns = 2; columns <= maps; ++columns) {
    if (misfit(columns) < misfit(best)) best = columns;
  }
  return best;
}

Bitmap lay_out(std::span<const Captioned> tiles, int columns, std::span<const Key> legend) {
  const Bitmap& first = tiles.front().map;
  const bool titled = !tiles.front().title.empty();
  if (tiles.size() == 1 && !titled && legend.empty()) return first;

  const int rows = (static_cast<int>(tiles.size()) + columns - 1) / columns;
  const int unit = std::max(13, std::max(first.width() * columns, first.height() * rows) / 110);  // a capital's height
  const int margin = titled ? unit : 0;
  const int caption = !titled ? 0 : tiles.front().subtitle.empty() ? 2 * unit : 7 * unit / 2;
  const int tile_width = std::max(first.width(), 12 * unit);
  const int width = margin + columns * (tile_width + margin);
  const int maps_height = rows * (margin + caption + first.height());
  const Bitmap strip = draw_legend(legend, width, unit);

  Bitmap page(width, maps_height + std::max(strip.height(), margin), colours::paper);
  const TextStyle title{.height = 1.1 * unit, .bold = true};
  const TextStyle subtitle{.height = 0.9 * unit, .colour = colours::faint_ink};
  for (int index = 0; const Captioned& tile : tiles) {
    const int left = margin + index % columns * (tile_width + margin);
    const int top = margin + index / columns * (margin + caption + first.height());
    draw_text(page, {1.0 * left, top + 1.2 * unit}, fitted(tile.title, title, tile_width), title);
    draw_text(page, {1.0 * left, top + 2.8 * unit}, fitted(tile.subtitle, subtitle, tile_width), subtitle);
    page.paste(tile.map, left, top + caption);
    ++index;
  }
  page.paste(strip, 0, maps_height);
  return page;
}

}  // namespace overland::tools
