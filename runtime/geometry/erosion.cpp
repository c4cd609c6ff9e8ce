// Floods outward from each obstacle, over the floor that it borders.
#include "runtime/geometry/erosion.hpp"

#include <algorithm>
#include <limits>
#include <utility>

namespace overland::detail {
namespace {

// What is in the way in one cell.
struct Barrier {
  Point cell;
  Outline outline;
};

class Eroder {
 public:
  Eroder(Footholds& footholds, const Fragments& fragments, const BakeTerms& terms, std::size_t shape)
      : footholds_(footholds),
        fragments_(fragments),
        body_(terms.settings.shapes[shape]),
        bit_(static_cast<ShapeSet>(1 << shape)),
        clearance_(terms.clearance(body_)),
        rounding_(terms.rounding) {}

  void run() {
    for (Foothold& floor : footholds_.all) {
      const auto& crossing = floor.crossing;
      if ((floor.fits & bit_ & ~(crossing[0] & crossing[1] & crossing[2] & crossing[3])) == 0) continue;
      for (const Side side : all_sides)
        if ((crossing[side] & bit_) == 0) keep_off(floor, side);
    }
  }

 private:
  struct Visit {
    std::int32_t barrier = no_index;
    float distance = std::numeric_limits<float>::infinity();
  };

  void keep_off(Foothold& floor, Side side) {
    const Point cell = footholds_.cell_of(floor);
    const Point next = beside(cell, side);
    if (!footholds_.window.contains({next.x, next.y})) return;
    // The edge stays open for other shapes, so only a blocked cell can stop this one.
    if (floor.crossing[side] != 0 && (footholds_.all[floor.next[side]].fits & bit_) != 0)
      floor.stands &= static_cast<ShapeSet>(~bit_);
    if (clearance_ == 0) return;

    Barrier wall{next, {}};
    fragments_.for_each_in(footholds_.column_of(next), [&](const Fragment& fragment) {
      if (fragment.high > floor.high + body_.step + rounding_ && fragment.low < floor.high + body_.height - rounding_)
        wall.outline.include(fragment.outline);
    });
    if (!wall.outline.empty()) return flood(floor, wall);
    flood(floor, {next, Outline::whole()});
    flood(floor, {cell, beyond_the_floor(floor, side)});
  }

  // The part of its own cell, towards a drop, that a floor does not reach.
  [[nodiscard]] Outline beyond_the_floor(const Foothold& floor, Side side) const {
    Outline covered;
    fragments_.for_each_in(floor.column, [&](const Fragment& fragment) {
      if (fragment.high >= floor.low - body_.step - rounding_ && fragment.low <= floor.high)
        covered.include(fragment.outline);
    });
    Outline rest = Outline::whole();
    const int axis = crosses_x(side) ? 0 : 1;
    if (side == east || side == south) {
      rest.low[axis] = covered.high[axis];
    } else {
      rest.high[axis] = covered.low[axis];
    }
    return rest;
  }

  // It stops where another barrier is much nearer, so that a long wall costs little more than its rim's area.
  void flood(const Foothold& first, const Barrier& barrier) {
    if (visits_.empty()) visits_.resize(footholds_.all.size());
    ++barriers_;
    ahead_.assign(1, footholds_.index_of(first));
    while (!ahead_.empty()) {
      Foothold& floor = footholds_.all[ahead_.back()];
      Visit& visit = visits_[ahead_.back()];
      ahead_.pop_back();
      if (std::exchange(visit.barrier, barriers_) == barriers_) continue;
      const Point cell = footholds_.cell_of(floor);
      const double distance =
          barrier.outline.distance_from({cell.x - barrier.cell.x + 0.5, cell.y - barrier.cell.y + 0.5});
      if (distance >= clearance_ || distance > visit.distance + 2) continue;
      visit.distance = std::min(visit.distance, static_cast<float>(distance));
      floor.stands &= static_cast<ShapeSet>(~bit_);
      for (const Side side : all_sides)
        if ((floor.crossing[side] & bit_) != 0) ahead_.push_back(floor.next[side]);
    }
  }

  Footholds& footholds_;
  const Fragments& fragments_;
  const AgentShape& body_;
  ShapeSet bit_;
  double clearance_;
  double rounding_;
  std::int32_t barriers_ = 0;
  std::vector<Visit> visits_;
  std::vector<std::int32_t> ahead_;
};

// A search ends as soon as it is large, or meets a region that was.
bool drop_regions_of(Footholds& footholds, ShapeSet bit, const BakeTerms& terms, const Rect& needed) {
  const Rect known = grown(footholds.window, -terms.erosion_reach);
  std::vector<std::int32_t> found_from(footholds.all.size(), no_index);
  std::vector<Foothold*> region;
  for (Foothold& first : footholds.all) {
    const std::int32_t name = footholds.index_of(first);
    if ((first.stands & bit) == 0 || found_from[name] != no_index) continue;
    if (const Foothold* before = footholds.beyond(first, west, bit);
        before != nullptr && found_from[footholds.index_of(*before)] != no_index) {
      found_from[name] = name;
      continue;
    }
    const Point start = footholds.cell_of(first);
    if (!needed.contains({start.x, start.y})) continue;
    region.assign(1, &first);
    found_from[name] = name;
    Rect extent;
    bool kept = false;
    bool open_ended = false;
    for (std::size_t at = 0; at < region.size() && !kept; ++at) {
      const Point cell = footholds.cell_of(*region[at]);
      extent = enclose(extent, {cell.x, cell.y, 1, 1});
      for (const Side side : all_sides) {
        Foothold* next = footholds.beyond(*region[at], side, bit);
        if (next == nullptr) continue;
        std::int32_t& mark = found_from[footholds.index_of(*next)];
        if (!known.contains(cell_of(beside(cell, side), 0))) {
          open_ended = true;
        } else if (mark == no_index) {
          mark = name;
          region.push_back(next);
        } else {
          kept = kept || mark != name;
        }
      }
      kept = kept || std::ssize(region) >= terms.least_region ||
             std::max(extent.width, extent.height) > terms.region_reach;
    }
    if (kept) continue;
    if (open_ended) return false;
    for (Foothold* floor : region) floor->stands &= static_cast<ShapeSet>(~bit);
  }
  return true;
}

}  // namespace

void erode(Footholds& footholds, const Fragments& fragments, const BakeTerms& terms) {
  for (std::size_t shape = 0; shape < terms.settings.shapes.size(); ++shape)
    Eroder(footholds, fragments, terms, shape).run();
}

bool drop_small_regions(Footholds& footholds, const BakeTerms& terms, const Rect& needed) {
  for (std::size_t shape = 0; shape < terms.settings.shapes.size() && terms.least_region > 1; ++shape)
    if (!drop_regions_of(footholds, static_cast<ShapeSet>(1 << shape), terms, needed)) return false;
  return true;
}

}  // namespace overland::detail
