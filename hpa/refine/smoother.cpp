// Pulls a path taut: straight lines at any angle, wherever they are clear and cost no more.
#include "hpa/refine/smoother.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "chunks/terrain/line.hpp"
#include "hpa/search/walk.hpp"

namespace overland::detail {
namespace {

constexpr double no_line = std::numeric_limits<double>::infinity();
// Costs that differ by less than this share are the same but for rounding.
constexpr double rounding = 1e-13;
// The search for a farther corner in sight ends after this many in a row that are no better.
constexpr int misses_allowed = 3;
constexpr int bisections = 5;
// What a cut must save, in cells of the cheapest ground: more if it adds a corner.
constexpr double least_gain = 0.01;
constexpr double least_gain_for_a_corner = 0.1;

Point part_way(Point from, Point to, double share) {
  return {from.x + static_cast<std::int32_t>(std::lround((static_cast<double>(to.x) - from.x) * share)),
          from.y + static_cast<std::int32_t>(std::lround((static_cast<double>(to.y) - from.y) * share))};
}

}  // namespace

Task<> Smoother::smooth(QueryContext& context, PathData& path, std::size_t first) {
  const PhaseTimer timer(context, &Trace::smooth_micros);
  points_.assign(path.points.begin() + static_cast<std::ptrdiff_t>(first), path.points.end());
  path.points.resize(first);
  auto link =
      std::find_if(path.links.begin(), path.links.end(), [&](const LinkUse& use) { return use.point >= first; });
  for (std::size_t begin = 0; begin < points_.size();) {
    const std::size_t end = link != path.links.end() ? link->point - first + 1 : points_.size();
    const std::int32_t layer = points_[begin].layer;
    sheet_ = context.sheet(layer);
    corners_.clear();
    for (; begin < end; ++begin) corners_.push_back({point_of(points_[begin])});
    if (corners_.size() > 2) {
      const double saved = co_await pull(context);
      path.cost -= std::max(saved, 0.0);
    }
    for (const Corner& corner : corners_) path.points.push_back({corner.point.x, corner.point.y, layer});
    if (link != path.links.end()) (link++)->point = path.points.size() - 1;
  }
}

Task<double> Smoother::pull(QueryContext& context) {
  range_ = context.view.root(sheet_).range;
  double saved = 0;
  for (std::size_t index = 1; index < corners_.size(); ++index) {
    const Point from = corners_[index - 1].point;
    Corner& to = corners_[index];
    to.cost = range_.uniform() ? range_.least * line_length(from, to.point)
                               : cost_of_steps(context.view, sheet_, from, to.point).value();
    saved += to.cost;
    co_await context.spend(1 + steps_between(from, to.point) / 16);
  }
  co_await skip_corners(context);
  co_await cut_corners(context, Cut::from_previous);
  co_await cut_corners(context, Cut::to_next);
  co_await cut_corners(context, Cut::across);
  co_await skip_corners(context);
  for (const Corner& corner : corners_) saved -= corner.cost;
  co_return saved;
}

// From each corner, goes straight to the later one that saves most. It looks at fewer of them the farther they are.
Task<> Smoother::skip_corners(QueryContext& context) {
  kept_.assign(1, corners_.front());
  for (std::size_t from = 0; from + 1 < corners_.size();) {
    std::size_t best = from + 1;
    double best_cost = corners_[best].cost;
    double best_saving = 0;
    double walked = best_cost;
    for (std::size_t to = best, misses = 0; to + 1 < corners_.size() && misses < misses_allowed;) {
      const std::size_t stop = std::min(to + 1 + (to - from) / 4, corners_.size() - 1);
      while (to < stop) walked += corners_[++to].cost;
      const double cost = line_cost(context, corners_[from].point, corners_[to].point);
      ++misses;
      if (walked - cost >= best_saving - walked * rounding) {
        best = to;
        best_cost = cost;
        best_saving = walked - cost;
        misses = 0;
      }
      co_await context.spend(0);
    }
    if (corners_[best].point != kept_.back().point) kept_.push_back({corners_[best].point, best_cost});
    from = best;
  }
  corners_.swap(kept_);
}

Task<> Smoother::cut_corners(QueryContext& context, Cut cut) {
  if (corners_.size() < 3) co_return;
  kept_.assign(1, corners_.front());
  for (std::size_t index = 1; index + 1 < corners_.size(); ++index) {
    cut_corner(context, cut, corners_[index], corners_[index + 1]);
    co_await context.spend(1);
  }
  kept_.push_back(corners_.back());
  corners_.swap(kept_);
}

// Bisects for the deepest cut across a corner, and keeps what takes the corner's place.
void Smoother::cut_corner(QueryContext& context, Cut cut, Corner corner, Corner& next) {
  const Point previous = kept_.back().point;
  const double gain = range_.least * (cut == Cut::across ? least_gain_for_a_corner : least_gain);
  double to_beat = corner.cost + next.cost - gain;
  Corner entry{previous};
  Corner exit = corner;
  double shallow = 0;
  double deep = 1;
  const auto longer_side =
      static_cast<double>(std::max(cut == Cut::from_previous ? 0 : steps_between(previous, corner.point),
                                   cut == Cut::to_next ? 0 : steps_between(corner.point, next.point)));
  for (int round = 0; round < bisections && (deep - shallow) * longer_side > 1; ++round) {
    const double share = (shallow + deep) / 2;
    const Point in = cut == Cut::from_previous ? previous : part_way(corner.point, previous, share);
    const Point out = cut == Cut::to_next ? next.point : part_way(corner.point, next.point, share);
    const double length = line_length(previous, in) + line_length(in, out) + line_length(out, next.point);
    if (length * range_.least >= to_beat) {
      shallow = share;
      continue;
    }
    const double across = line_cost(context, in, out);
    const double before = across < to_beat ? line_cost(context, previous, in) : no_line;
    const double after = before + across < to_beat ? line_cost(context, out, next.point) : no_line;
    const bool better = before + across + after < to_beat;
    if (better) {
      to_beat = before + across + after;
      entry = {in, before};
      exit = {out, across};
      next.cost = after;
    }
    // A side that rounding has moved onto an obstacle says nothing against a deeper cut.
    (better || (range_.uniform() && across != no_line) ? shallow : deep) = share;
  }
  for (const Corner& replacement : {entry, exit}) {
    if (replacement.point == next.point) {
      next.cost += replacement.cost;
    } else if (replacement.point != kept_.back().point) {
      kept_.push_back(replacement);
    }
  }
}

double Smoother::line_cost(QueryContext& context, Point from, Point to) const {
  if (from == to) return 0;
  context.work_left -= 1 + steps_between(from, to) / (range_.uniform() ? 32 : 8);
  if (range_.uniform())
    return line_is_clear(context.view, sheet_, from, to) ? range_.least * line_length(from, to) : no_line;
  const LineTrace trace = trace_line(context.view, sheet_, from, to);
  return trace.clear ? trace.cost : no_line;
}

}  // namespace overland::detail
