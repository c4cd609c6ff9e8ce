// Each passable cell is a small slab, and the nearest at each pixel shows. Routes are drawn over them all.
#include "tools/picture/oblique.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "runtime/inspect/inspect.hpp"

namespace overland::tools {
namespace {

constexpr std::uint64_t oblique_cell_limit = std::uint64_t{1} << 24;
constexpr double height_stretch = 2;
// In a world without heights, layers are this share of the area's side apart.
constexpr double layer_gap = 0.3;
constexpr int slab_pixels = 3;
constexpr int margin_pixels = 12;
constexpr double endless = std::numeric_limits<double>::infinity();

class ObliqueView {
 public:
  ObliqueView(const Snapshot& snapshot, const Rect& area, ProfileId profile)
      : info_(snapshot.info()), area_(area), view_(detail::pages_of(snapshot)), grounds_{view_, profile, info_.moves} {}

  Bitmap draw_ground(int side) {
    Vec2 low{endless, endless};
    Vec2 high{-endless, -endless};
    for_each_floor([&](Cell cell) {
      const Vec2 place = pixel_of(cell);
      low = {std::min(low.x, place.x - 1), std::min(low.y, place.y - 1)};
      high = {std::max(high.x, place.x + 1), std::max(high.y, place.y + 1)};
    });
    if (low.x == endless)
      throw detail::Failure(ErrorCode::invalid_argument, "there is nothing to draw: no cell is passable");
    scale_ = (side - 2 * margin_pixels) / std::max(high.x - low.x, high.y - low.y);
    shift_ = {margin_pixels - low.x * scale_, margin_pixels - low.y * scale_};
    Bitmap bitmap(static_cast<int>((high.x - low.x) * scale_) + 2 * margin_pixels,
                  static_cast<int>((high.y - low.y) * scale_) + 2 * margin_pixels, colours::paper);
    nearest_.assign(static_cast<std::size_t>(bitmap.width()) * bitmap.height(), -endless);
    const KindColours colours = kind_colours(info_);
    for_each_floor([&](Cell cell) { draw_slab(bitmap, cell, colour_of(cell, colours)); });
    return bitmap;
  }

  void draw_route(Bitmap& bitmap, const Route& route) {
    const std::span<const Cell> points = route.path->points();
    for (std::size_t index = 1; index < points.size(); ++index) {
      Cell at = points[index - 1];
      const bool by_link = std::ranges::count(route.path->links(), index - 1, &LinkUse::point) > 0;
      detail::March march(grounds_, {detail::centre_of({at.x, at.y}), at.layer},
                          detail::centre_of({points[index].x, points[index].y}));
      for (int steps = 1; !by_link && !march.arrived() && march.step(); ++steps) {
        if (steps % 16 != 0 || march.arrived()) continue;
        bitmap.cover_line(pixel_of(at), pixel_of(march.cell()), 1.6);
        at = march.cell();
      }
      by_link ? bitmap.cover_dashes(pixel_of(at), pixel_of(points[index]), 1.6)
              : bitmap.cover_line(pixel_of(at), pixel_of(points[index]), 1.6);
    }
    bitmap.paint(route.colour);
    for (const auto& [end, colour] :
         {std::pair(route.start, colours::start), {points.empty() ? route.start : points.back(), colours::goal}}) {
      bitmap.cover_disc(pixel_of(end), 5);
      bitmap.paint(colour);
    }
  }

 private:
  template <class Visit>
  void for_each_floor(const Visit& visit) {
    for (std::int32_t layer = 0; layer < info_.layers; ++layer) {
      detail::for_each_square(area_, detail::Level::page, [&](detail::ClusterCoord, const Rect& part) {
        detail::for_each_cell(part, [&](detail::Point point) {
          if (grounds_.open({point.x, point.y, layer})) visit(Cell{point.x, point.y, layer});
        });
      });
    }
  }

  const detail::TerrainPage& page_of(Cell cell) {
    return view_.terrain(cell.layer, detail::cluster_of({cell.x, cell.y}, detail::Level::page));
  }

  // In cells.
  double height_of(Cell cell) {
    if (!info_.has_heights) return cell.layer * layer_gap * std::max(area_.width, area_.height);
    return height_stretch * page_of(cell).heights[detail::index_in_page({cell.x, cell.y})] / info_.placement.cell_size;
  }

  // The eye is to the south-east, 30 degrees round from the south and 30 degrees up.
  [[nodiscard]] double towards_eye(Cell cell) const { return 0.5 * (cell.x - area_.x) + 0.866 * (cell.y - area_.y); }
  Vec2 pixel_of(Cell cell) {
    return {shift_.x + scale_ * (0.866 * (cell.x - area_.x) - 0.5 * (cell.y - area_.y)),
            shift_.y + scale_ * (0.5 * towards_eye(cell) - 0.866 * height_of(cell))};
  }

  Colour colour_of(Cell cell, const KindColours& colours) {
    const Colour own = colours[page_of(cell).kinds[detail::index_in_page({cell.x, cell.y})]];
    const Colour tinted = blend(own, series_colour(static_cast<std::size_t>(cell.layer) + 2), 0.3);
    const Cell west{cell.x - 4, cell.y, cell.layer};
    const double rise = grounds_.open(west) ? height_of(cell) - height_of(west) : 0;
    return blend(tinted, rise > 0 ? colours::ink : colours::paper, std::min(std::abs(rise) / 8, 0.3));
  }

  void draw_slab(Bitmap& bitmap, Cell cell, Colour colour) {
    const Vec2 middle = pixel_of(cell);
    const double nearness = 0.866 * towards_eye(cell) + 0.5 * height_of(cell);
    const int bottom = static_cast<int>(middle.y + 0.7 * scale_);
    for (int y = std::max(static_cast<int>(middle.y - 0.7 * scale_), 0);
         y <= std::min(bottom + slab_pixels, bitmap.height() - 1); ++y) {
      for (int x = std::max(static_cast<int>(middle.x - 0.7 * scale_), 0);
           x <= std::min(static_cast<int>(middle.x + 0.7 * scale_), bitmap.width() - 1); ++x) {
        double& nearest = nearest_[static_cast<std::size_t>(y) * bitmap.width() + x];
        if (nearness <= nearest) continue;
        nearest = nearness;
        bitmap.at(x, y) = y > bottom ? blend(colour, colours::ink, 0.55) : colour;
      }
    }
  }

  const WorldInfo& info_;
  Rect area_;
  detail::PageView view_;
  detail::Grounds grounds_;
  double scale_ = 1;
  Vec2 shift_;
  std::vector<double> nearest_;  // at each pixel
};

}  // namespace

Bitmap draw_oblique(const Snapshot& snapshot, const Rect& area, int side, ProfileId profile,
                    std::span<const Route> routes) {
  detail::check_count(detail::cell_count(area), oblique_cell_limit,
                      "cells in an oblique picture, which --crop chooses");
  ObliqueView view(snapshot, area, profile);
  Bitmap bitmap = view.draw_ground(side);
  for (const Route& route : routes) view.draw_route(bitmap, route);
  return bitmap;
}

}  // namespace overland::tools
