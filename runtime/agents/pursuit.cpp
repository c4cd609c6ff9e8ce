// When a walker plans, and which route it keeps.
#include "runtime/agents/pursuit.hpp"

#include <utility>

#include "chunks/failure.hpp"
#include "hpa/line.hpp"
#include "runtime/agents/aim.hpp"

namespace overland::detail::agents {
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

void Pursuit::stop(RequestQueue& queue) {
  if (asked_ != Errand::none) queue.cancel(request_);
  target_.reset();
  route_.clear();
  broken_ = reconsidering_ = false;
  wanted_ = asked_ = Errand::none;
  status_ = PathStatus::pending;
}

void Pursuit::note(Damage damage) {
  broken_ = broken_ || damage == Damage::blocked;
  reconsidering_ = reconsidering_ || damage == Damage::dearer;
}

bool Pursuit::notice_edits(CellReader& cells) {
  note(route_.check(cells));
  return broken_ || reconsidering_ || route_.empty();
}

bool Pursuit::target_has_moved(Cell at) const {
  if (*target_ == route_target_) return false;
  return target_->layer != route_target_.layer ||
         line_length(point_of(*target_), point_of(route_target_)) >
             options_.target_slack * line_length(point_of(at), point_of(*target_));
}

Pursuit::Errand Pursuit::next_errand(CellReader& cells, Cell at, bool on_route) const {
  if (is_refusal(status_)) {
    const bool news = *target_ != route_target_ || at != asked_from_ || cells.version().number() > asked_version_;
    return news || reconsidering_ ? Errand::route : Errand::none;
  }
  if (!on_route || broken_) return Errand::route;
  if (target_has_moved(at)) return route_.complete() ? Errand::rival : Errand::route;
  // Two routes can be compared only when both are whole.
  if (!route_.complete()) return reconsidering_ || route_.ends_within(steps_in_hand) ? Errand::stretch : Errand::none;
  return reconsidering_ ? Errand::rival : Errand::none;
}

Guidance Pursuit::guide(CellReader& cells, Cell at) {
  if (!target_) return staying(FollowState::idle, at);
  notice_edits(cells);
  std::optional<Guidance> on_route = route_.guide(cells, at);
  // A route that was led on to a moved target may pass that target on its way.
  if (at == *target_ && on_route && on_route->state == FollowState::moving) on_route.reset();
  wanted_ = next_errand(cells, at, on_route.has_value());
  const bool refused = is_refusal(status_) && *target_ == route_target_;
  Guidance guidance = on_route.value_or(staying(refused ? FollowState::no_path : FollowState::planning, at));
  if (guidance.state == FollowState::arrived && (broken_ || *target_ != route_target_))
    guidance.state = FollowState::planning;
  guidance.path = status_;
  return guidance;
}

void Pursuit::ask(RequestQueue& queue, CellReader& cells, Cell at) {
  const RequestOptions options{.priority = options_.priority};
  if (wanted_ == Errand::stretch) {
    request_ = queue.extend(route_.rest(), options);
  } else {
    request_ = queue.submit({.start = at,
                             .goal = *target_,
                             .profile = options_.walker.profile,
                             .first_stretch = wanted_ == Errand::route,
                             .nearest = options_.nearest,
                             .barred_links = options_.walker.barred_links},
                            options);
    asked_target_ = *target_;
    reconsidering_ = false;
    ++plans_;
  }
  asked_from_ = at;
  asked_version_ = cells.version().number();
  asked_ = std::exchange(wanted_, Errand::none);
}

bool Pursuit::exchange(RequestQueue& queue, CellReader& cells, Cell at) {
  if (asked_ == Errand::none) ask(queue, cells, at);
  Path path;
  if (queue.poll(request_, path) == PathStatus::pending) return false;
  wanted_ = Errand::none;
  accept(cells, path, std::exchange(asked_, Errand::none), at);
  return true;
}

// If the target has moved, the present route is first led on to where it is now.
bool Pursuit::outdoes(CellReader& cells, const Path& rival, Cell at) {
  if (broken_ || route_.empty() || !route_.walk_on_to(cells, rival.points().back())) return true;
  Route other;
  other.append(cells, rival);
  if (!other.guide(cells, at)) return false;
  return other.cost() < route_.cost() * (1 - options_.switch_margin) - 1e-6;
}

void Pursuit::accept(CellReader& cells, const Path& path, Errand errand, Cell at) {
  note(route_.check(cells));
  if (errand == Errand::stretch) {
    const bool continues = !is_refusal(path.status()) && path.points().front() == route_.points().back();
    note(continues ? route_.append(cells, path) : Damage::blocked);
    if (continues) status_ = path.status();
    return;
  }
  route_target_ = asked_target_;
  status_ = path.status();
  if (!is_refusal(status_) && errand == Errand::rival && !outdoes(cells, path, at)) return;
  route_.clear();
  broken_ = false;
  if (!is_refusal(status_)) note(route_.append(cells, path));
}

}  // namespace overland::detail::agents
