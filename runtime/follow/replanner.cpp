// When a walker plans, and which route it keeps.
#include "runtime/follow/replanner.hpp"

#include <utility>

#include "chunks/base/failure.hpp"
#include "chunks/terrain/line.hpp"
#include "runtime/follow/aim.hpp"

namespace overland::detail {
namespace {

// The next stretch is asked for when fewer steps than this are left.
constexpr std::int64_t steps_in_hand = 48;

constexpr bool is_refusal(PathStatus status) { return status > PathStatus::pending; }

}  // namespace

void check_options(const FollowOptions& options, const Version& version) {
  static_cast<void>(version.rule(options.walker.profile));
  for (const double share : {options.target_slack, options.switch_margin}) {
    if (!(share >= 0 && share < 1))
      throw Failure(ErrorCode::invalid_argument, "target_slack and switch_margin must be at least 0 and under 1");
  }
}

void Replanner::stop(RequestQueue& queue) {
  if (asked_ != Need::none) queue.cancel(request_);
  target_.reset();
  route_.clear();
  broken_ = reconsidering_ = false;
  wanted_ = asked_ = Need::none;
  status_ = PathStatus::pending;
}

void Replanner::note(Damage damage) {
  broken_ = broken_ || damage == Damage::blocked;
  reconsidering_ = reconsidering_ || damage == Damage::dearer;
}

bool Replanner::notice_edits(CellReader& cells) {
  note(route_.check(cells));
  return broken_ || reconsidering_ || route_.empty();
}

bool Replanner::target_has_moved(Cell at) const {
  if (*target_ == route_target_) return false;
  return target_->layer != route_target_.layer ||
         line_length(point_of(*target_), point_of(route_target_)) >
             options_.target_slack * line_length(point_of(at), point_of(*target_));
}

Replanner::Need Replanner::next_need(CellReader& cells, Cell at, bool on_route) const {
  if (is_refusal(status_)) {
    const bool news = *target_ != route_target_ || at != asked_from_ || cells.version().number() > asked_version_;
    return news || reconsidering_ ? Need::route : Need::none;
  }
  if (!on_route || broken_) return Need::route;
  if (target_has_moved(at)) return route_.complete() ? Need::alternative : Need::route;
  // Two routes can be compared only when both are whole.
  if (!route_.complete()) return reconsidering_ || route_.ends_within(steps_in_hand) ? Need::stretch : Need::none;
  return reconsidering_ ? Need::alternative : Need::none;
}

Guidance Replanner::guide(CellReader& cells, Cell at) {
  if (!target_) return staying(FollowState::idle, at);
  notice_edits(cells);
  std::optional<Guidance> on_route = route_.guide(cells, at);
  // A route that was led on to a moved target may pass that target on its way.
  if (at == *target_ && on_route && on_route->state == FollowState::moving) on_route.reset();
  wanted_ = next_need(cells, at, on_route.has_value());
  const bool refused = is_refusal(status_) && *target_ == route_target_;
  Guidance guidance = on_route.value_or(staying(refused ? FollowState::no_path : FollowState::planning, at));
  if (guidance.state == FollowState::arrived && (broken_ || *target_ != route_target_))
    guidance.state = FollowState::planning;
  guidance.path = status_;
  return guidance;
}

void Replanner::ask(RequestQueue& queue, CellReader& cells, Cell at) {
  const RequestOptions options{.priority = options_.priority};
  if (wanted_ == Need::stretch) {
    request_ = queue.extend(route_.rest(), options);
  } else {
    request_ = queue.submit({.start = at,
                             .goal = *target_,
                             .profile = options_.walker.profile,
                             .first_stretch = wanted_ == Need::route,
                             .nearest = options_.nearest,
                             .barred_links = options_.walker.barred_links},
                            options);
    asked_target_ = *target_;
    reconsidering_ = false;
    ++plans_;
  }
  asked_from_ = at;
  asked_version_ = cells.version().number();
  asked_ = std::exchange(wanted_, Need::none);
}

bool Replanner::exchange(RequestQueue& queue, CellReader& cells, Cell at) {
  if (asked_ == Need::none) ask(queue, cells, at);
  Path path;
  if (queue.poll(request_, path) == PathStatus::pending) return false;
  wanted_ = Need::none;
  accept(cells, path, std::exchange(asked_, Need::none), at);
  return true;
}

// If the target has moved, the present route is first led on to where it is now.
bool Replanner::outdoes(CellReader& cells, const Path& alternative, Cell at) {
  if (broken_ || route_.empty() || !route_.walk_on_to(cells, alternative.points().back())) return true;
  Route other;
  other.append(cells, alternative);
  if (!other.guide(cells, at)) return false;
  return other.cost() < route_.cost() * (1 - options_.switch_margin) - 1e-6;
}

void Replanner::accept(CellReader& cells, const Path& path, Need need, Cell at) {
  note(route_.check(cells));
  if (need == Need::stretch) {
    const bool continues = !is_refusal(path.status()) && path.points().front() == route_.points().back();
    note(continues ? route_.append(cells, path) : Damage::blocked);
    if (continues) status_ = path.status();
    return;
  }
  route_target_ = asked_target_;
  status_ = path.status();
  if (!is_refusal(status_) && need == Need::alternative && !outdoes(cells, path, at)) return;
  route_.clear();
  broken_ = false;
  if (!is_refusal(status_)) note(route_.append(cells, path));
}

}  // namespace overland::detail
