// The ground of a picture, sampled a row of pages at a time.
#include "tools/picture/terrain_picture.hpp"

#include <span>

#include "runtime/inspect/inspect.hpp"
#include "tools/picture/edges.hpp"

namespace overland::tools {
namespace {

using detail::page_side;

// An area with more pages on an axis is sampled coarsely.
constexpr std::int64_t most_pages_across = 320;
constexpr std::size_t most_bytes_kept = std::size_t{32} << 20;
constexpr Colour gap_colour = rgb(0xE4E7EC);

// The cells to read along one axis, rising: `per_pixel` for each pixel.
std::vector<std::int32_t> sample_cells(std::int32_t first, std::int32_t cells, int pixels, int per_pixel) {
  const std::int64_t count = std::int64_t{pixels} * per_pixel;
  const std::int64_t stride = cells > most_pages_across * page_side ? cells / most_pages_across + 1 : 1;
  std::vector<std::int32_t> samples;
  for (std::int64_t index = 0; index < count; ++index) {
    const std::int64_t offset = (2 * index + 1) * cells / (2 * count);
    samples.push_back(first + static_cast<std::int32_t>(offset / stride * stride));
  }
  return samples;
}

// How many samples, from the first, fall on one page.
std::size_t run_length(std::span<const std::int32_t> samples) {
  constexpr int shift = detail::shift_of(detail::Level::page);
  std::size_t length = 1;
  while (length < samples.size() && samples[length] >> shift == samples[0] >> shift) ++length;
  return length;
}

// The rise from one cell to the next along an axis, between neighbours that have a floor.
double slope_at(const detail::TerrainPage& page, int index, int offset, int step) {
  const int before = offset > 0 && page.kinds[index - step] != 0 ? 1 : 0;
  const int after = offset < page_side - 1 && page.kinds[index + step] != 0 ? 1 : 0;
  return (page.heights[index + after * step] - page.heights[index - before * step]) /
         std::max(1.0, 1.0 * before + after);
}

class TerrainPainter {
 public:
  TerrainPainter(const Snapshot& snapshot, const Viewport& viewport)
      : pages_(detail::pages_of(snapshot)),
        colours_(kind_colours(snapshot.info())),
        cell_size_(snapshot.info().placement.cell_size),
        layer_(viewport.area.layer),
        shades_walls_(viewport.scale < least_scale_for_edges),
        per_pixel_(viewport.scale == std::floor(viewport.scale) ? 1
                   : viewport.scale >= 0.5                      ? 2
                                                                : 3),
        columns_(sample_cells(viewport.area.x, viewport.area.width, viewport.width(), per_pixel_)),
        rows_(sample_cells(viewport.area.y, viewport.area.height, viewport.height(), per_pixel_)) {}

  [[nodiscard]] std::size_t rows() const { return rows_.size(); }

  // Paints the rows of samples that share their pages with `first`, and returns the row after them.
  std::size_t paint_band(std::size_t first, Bitmap& bitmap) {
    const std::size_t end = first + run_length(std::span(rows_).subspan(first));
    const std::size_t top = first / per_pixel_;
    sums_.resize(((end - 1) / per_pixel_ - top + 1) * bitmap.width());
    for (std::size_t column = 0; column < columns_.size();) {
      const std::size_t last = column + run_length(std::span(columns_).subspan(column));
      const auto& page =
          pages_.terrain(layer_, detail::cluster_of({columns_[column], rows_[first]}, detail::Level::page));
      for (std::size_t row = first; row < end; ++row) {
        Sum* const line = &sums_[(row / per_pixel_ - top) * bitmap.width()];
        for (std::size_t at = column; at < last; ++at)
          line[at / per_pixel_].add(colour_at(page, columns_[at], rows_[row]));
      }
      pages_.release();
      column = last;
    }
    // A row of pixels that the next band shares stays in the sums.
    const std::size_t finished = (end / per_pixel_ - top) * bitmap.width();
    for (std::size_t index = 0; index < finished; ++index) {
      bitmap.at(static_cast<int>(index % bitmap.width()), static_cast<int>(top + index / bitmap.width())) =
          sums_[index].mean(per_pixel_ * per_pixel_);
    }
    sums_.erase(sums_.begin(), sums_.begin() + static_cast<std::ptrdiff_t>(finished));
    return end;
  }

 private:
  struct Sum {
    std::uint16_t red = 0;
    std::uint16_t green = 0;
    std::uint16_t blue = 0;

    void add(Colour colour) {
      red += colour.red;
      green += colour.green;
      blue += colour.blue;
    }
    [[nodiscard]] Colour mean(int count) const {
      return {static_cast<std::uint8_t>(red / count), static_cast<std::uint8_t>(green / count),
              static_cast<std::uint8_t>(blue / count)};
    }
  };

  [[nodiscard]] Colour colour_at(const detail::TerrainPage& page, std::int32_t x, std::int32_t y) const {
    const int across = x & (page_side - 1);
    const int down = y & (page_side - 1);
    const int index = down * page_side + across;
    if (!page.present[index]) return gap_colour;
    if (shades_walls_ && detail::walls_at(page, index) != 0) return colours::thin_wall;
    const Colour flat = colours_[page.kinds[index]];
    if (page.heights.empty() || page.kinds[index] == 0) return flat;
    // Lit from the top left.
    const double rise = (slope_at(page, index, across, 1) + slope_at(page, index, down, page_side)) / cell_size_;
    if (!std::isfinite(rise)) return flat;
    return blend(flat, rise > 0 ? colours::paper : colours::ink, std::min(0.3 * std::abs(rise), 0.45));
  }

  detail::PageView pages_;
  KindColours colours_;
  double cell_size_;
  std::int32_t layer_;
  bool shades_walls_;
  int per_pixel_;
  std::vector<std::int32_t> columns_;
  std::vector<std::int32_t> rows_;
  std::vector<Sum> sums_;
};

}  // namespace

Bitmap draw_terrain(World& world, const Viewport& viewport, const Progress& progress) {
  const Snapshot snapshot = world.snapshot();
  const std::size_t resident_before = world.stats().resident_bytes;
  Bitmap bitmap(viewport.width(), viewport.height(), gap_colour);
  TerrainPainter painter(snapshot, viewport);
  for (std::size_t row = 0; row < painter.rows();) {
    row = painter.paint_band(row, bitmap);
    if (world.stats().resident_bytes > resident_before + most_bytes_kept) detail::require(world.evict());
    if (progress && !progress("drawing", row, painter.rows())) throw detail::Failure(ErrorCode::cancelled, "cancelled");
  }
  return bitmap;
}

}  // namespace overland::tools
