// From each cell on the rim of a floor, an agent goes straight on, level, until it hits something or can land.
#include "runtime/geometry/leaps.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <tuple>

#include "chunks/grid/steps.hpp"
#include "chunks/pages/page_cells.hpp"

namespace overland::detail {
namespace {

std::int32_t floor_of(std::int32_t value, std::int32_t step) { return (value - (value < 0 ? step - 1 : 0)) / step; }

class LeapFinder {
 public:
  LeapFinder(Footholds& footholds, const Fragments& fragments, const BakeTerms& terms, std::size_t shape)
      : footholds_(footholds),
        fragments_(fragments),
        terms_(terms),
        shape_(shape),
        body_(terms.settings.shapes[shape]),
        bit_(static_cast<ShapeSet>(1 << shape)),
        clearance_(terms.clearance(body_)) {}

  // Of those from one square of the link spacing that go much the same way, the shortest and most central is kept.
  void add_from(const Rect& square, std::vector<Leap>& leaps) {
    found_.clear();
    for_each_cell(square, [&](Point cell) {
      for (const Foothold& floor : footholds_.at(cell)) {
        if ((floor.stands & bit_) == 0) continue;
        const auto ends = [&](int way, Side ahead) {
          return way == 0 || footholds_.beyond(floor, way > 0 ? ahead : opposite(ahead), bit_) == nullptr;
        };
        for (const Step step : all_steps)
          if (ends(step.dx, east) && ends(step.dy, south)) fly(floor, step);
      }
    });
    std::ranges::stable_sort(found_, {}, [&](const Leap& leap) {
      const Link& link = leap.link;
      const auto off_centre = std::abs(2 * (link.from.x - square.x) + 1 - square.width) +
                              std::abs(2 * (link.from.y - square.y) + 1 - square.height);
      return std::pair(std::round(link.cost), off_centre);
    });
    const auto first = std::ssize(leaps);
    for (const Leap& leap : found_)
      if (std::none_of(leaps.begin() + first, leaps.end(), [&](const Leap& kept) { return alike(kept, leap); }))
        leaps.push_back(leap);
  }

 private:
  [[nodiscard]] bool alike(const Leap& one, const Leap& other) const {
    const Step first = step_towards(one.link.from, one.link.to);
    const Step second = step_towards(other.link.from, other.link.to);
    const double apart = std::max(2 * body_.step, terms_.placement.cell_size);
    return first.dx * second.dx + first.dy * second.dy > 0 &&
           std::abs(one.from_height - other.from_height) < body_.height &&
           std::abs(one.from_height - one.to_height - (other.from_height - other.to_height)) < apart;
  }

  [[nodiscard]] bool is_empty(Point cell, double low, double high) const {
    bool empty = true;
    fragments_.for_each_in(footholds_.column_of(cell), [&](const Fragment& fragment) {
      empty = empty && (fragment.high <= low + terms_.rounding || fragment.low >= high - terms_.rounding);
    });
    return empty;
  }

  // Across the body's width. On a diagonal that takes in the cells between two steps, so that no thin wall is missed.
  [[nodiscard]] bool has_room(Point cell, Step step, double height) const {
    const auto width = static_cast<int>(std::max(clearance_ - 1, 0.0) / (step.diagonal() ? std::numbers::sqrt2 : 1));
    for (int side = -width; side <= width; ++side) {
      const Point abreast{cell.x - side * step.dy, cell.y + side * step.dx};
      for (const Point place : {abreast, Point{abreast.x - step.dx, abreast.y}, Point{abreast.x, abreast.y - step.dy}})
        if (!is_empty(place, height + body_.step, height + body_.height)) return false;
    }
    return true;
  }

  [[nodiscard]] const Foothold* stepped(const Foothold* from, Step step) const {
    for (const auto& [way, ahead] : {std::pair(step.dx, east), std::pair(step.dy, south)}) {
      const Side side = way > 0 ? ahead : opposite(ahead);
      if (way != 0 && from != nullptr)
        from = (from->crossing[side] & bit_) != 0 ? &footholds_.all[from->next[side]] : nullptr;
    }
    return from;
  }

  // The first floor that a body comes down on.
  [[nodiscard]] const Foothold* beneath(Point cell, double height) const {
    const Foothold* highest = nullptr;
    for (const Foothold& floor : footholds_.at(cell))
      if (floor.low <= height + body_.step + terms_.rounding) highest = &floor;
    return highest != nullptr && (highest->fits & bit_) != 0 &&
                   highest->ceiling >= height + body_.height - terms_.rounding
               ? highest
               : nullptr;
  }

  void fly(const Foothold& start, Step step) {
    const double stride = step.diagonal() ? std::numbers::sqrt2 : 1;
    const double widest_gap = body_.jump / terms_.placement.cell_size + 1e-6;
    const double straight_down = clearance_ + 3;
    const Foothold* underfoot = &start;
    double height = start.high;
    double flown = 0;
    double gap = 0;  // of that, with no floor at its own level
    bool dropped = false;
    Point cell = footholds_.cell_of(start);
    for (double gone = stride; gone <= widest_gap + 3 * clearance_ + 6; gone += stride) {
      cell = moved(cell, step);
      underfoot = stepped(underfoot, step);
      if (underfoot != nullptr) height = underfoot->high;
      if (!has_room(cell, step, height) || (underfoot != nullptr && (underfoot->stands & bit_) != 0)) return;
      if (underfoot != nullptr) continue;

      flown += stride;
      const Foothold* landing = beneath(cell, height);
      const double fall = landing != nullptr ? height - landing->high : 0;
      const bool level = landing != nullptr && fall <= body_.step + terms_.rounding;
      gap += level ? 0 : stride;
      if (landing == nullptr || (landing->stands & bit_) == 0) continue;
      if (level) {
        if (gap > 0 && gap <= widest_gap) add(start, *landing, jump_link_tag);
        return;
      }
      if (!dropped && fall <= body_.drop + terms_.rounding && flown <= widest_gap + straight_down) {
        add(start, *landing, flown <= straight_down ? drop_link_tag : jump_link_tag);
        dropped = true;
      }
    }
  }

  // It costs no less than walking as far, and its fall besides.
  void add(const Foothold& from, const Foothold& to, std::uint64_t tag) {
    const Point start = footholds_.cell_of(from);
    const Point end = footholds_.cell_of(to);
    const double along = steps_between(start, end) * (step_towards(start, end).diagonal() ? 1.5 : 1);
    const double cells = std::ceil(along + std::abs(from.height - to.height) / terms_.placement.cell_size);
    const Link link{.from = cell_of(start, 0),
                    .to = cell_of(end, 0),
                    .cost = cells * std::max<int>({terms_.costs[from.kind], terms_.costs[to.kind], 1}),
                    .two_way = false,
                    .profiles = terms_.profiles[shape_],
                    .groups = terms_.settings.link_groups,
                    .tag = tag};
    found_.push_back({link, from.height, to.height});
  }

  Footholds& footholds_;
  const Fragments& fragments_;
  const BakeTerms& terms_;
  std::size_t shape_;
  const AgentShape& body_;
  ShapeSet bit_;
  double clearance_;
  std::vector<Leap> found_;
};

}  // namespace

std::vector<Leap> find_leaps(Footholds& footholds, const Fragments& fragments, const BakeTerms& terms,
                             const Rect& area) {
  std::vector<Leap> leaps;
  const std::int32_t side = terms.link_spacing;
  for (std::size_t shape = 0; shape < terms.settings.shapes.size(); ++shape) {
    if (terms.settings.shapes[shape].drop == 0 && terms.settings.shapes[shape].jump == 0) continue;
    LeapFinder finder(footholds, fragments, terms, shape);
    for (std::int32_t y = floor_of(area.y, side) * side; y < area.y + area.height; y += side)
      for (std::int32_t x = floor_of(area.x, side) * side; x < area.x + area.width; x += side)
        finder.add_from({x, y, side, side}, leaps);
  }
  std::erase_if(leaps, [&](const Leap& leap) { return !area.contains(leap.link.from); });
  return leaps;
}

}  // namespace overland::detail
