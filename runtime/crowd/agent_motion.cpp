// How an agent of a crowd takes its next move, and what it shows of itself.
#include <algorithm>
#include <array>

#include "runtime/crowd/crowd_agent.hpp"

namespace overland::detail {
namespace {

// An agent that gets less than this share of the speed it wants is held up.
constexpr float slow_share = 0.3F;
// After being held up for so long it gives in by degrees, until others no longer stop it.
constexpr float patience_seconds = 0.5F;
constexpr float giving_in_seconds = 1;
constexpr float most_held_seconds = 2;
// One that is held up this long against those at its goal has got as near as it can.
constexpr float settling_seconds = 0.4F;
constexpr float touching_gap = 0.25F;
constexpr float arrival_distance = 0.05F;
// It must get this many cells from its anchor to have made headway; going diagonally, that is under 3.
constexpr int headway_cells = 2;
constexpr float headway_distance = 3;
// All swerve the same way, which parts two who meet head on and sorts opposing streams into lanes.
constexpr float swerve = 0.2F;
constexpr float parting_seconds = 0.25F;
// Agents at rest put up with this much overlap, and with more of a push the longer they have been giving way, so that
// they come to a stop even where there is no room.
constexpr float tolerated_overlap = 0.02F;
constexpr float tolerated_push = 0.005F;
constexpr float tolerated_push_per_second = 0.01F;
// Keeping some of its velocity lets a packed group spread out in far fewer moves.
constexpr float easing_momentum = 0.75F;

using NeighbourRoom = std::array<Neighbour, neighbour_limit>;

}  // namespace

void CrowdAgent::move(CellReader& cells, const Stride& stride, const Body& own) {
  if (version_ != cells.version().number()) notice_edits(cells);
  if (stance_.buried()) return give_up(PathStatus::start_blocked);
  if (guidance_stale_ && !field_ && !at_rest()) consult_route(cells);
  if (stride.seconds == 0) return;
  // A field is read between moves, and until then its last word may be out of date.
  const bool guided = !at_rest() && !guidance_stale_;
  const bool has_way = guidance_.state == FollowState::moving || guidance_.state == FollowState::arrived;
  walking_ = guided && has_way && guidance_.link == LinkId::none;
  if (walking_) return walk(cells, stride, own);
  if (guided && has_way) return take_link(cells, stride.options);
  if (!at_rest()) state_ = guidance_.state == FollowState::no_path ? AgentState::stuck : AgentState::planning;
  may_cross_ = false;
  make_room(cells, stride, own);
}

// The walls of its profile are already set back by its size. Under a half, so that it fits every passage.
float CrowdAgent::wall_radius() const { return std::clamp(radius_ - to_centre_, 0.05F, 0.45F); }

void CrowdAgent::stand_on(const Stance& stance) {
  guidance_stale_ = guidance_stale_ || stance.cell != stance_.cell;
  stance_ = stance;
}

void CrowdAgent::shift(CellReader& cells, Vector velocity, float seconds) {
  stand_on(slid(cells, profile(), stance_, velocity * seconds));
  velocity_ = velocity;
}

void CrowdAgent::take_link(CellReader& cells, const CrowdOptions& options) {
  velocity_ = {};
  state_ = AgentState::at_link;
  if (options.wait_at_links && !may_cross_) return;
  stand_on(stance_at(cells, profile(), guidance_.next));
  link_crossed_ = {.link = guidance_.link, .tag = guidance_.tag};
  state_ = AgentState::moving;
  crossed_ = guidance_stale_ = true;
  may_cross_ = false;
  held_seconds_ = anchored_seconds_ = 0;
}

// The aim is in sight from the centre of the cell, which the agent may not be on. The next cell always is.
Vector CrowdAgent::preferred_velocity(CellReader& cells, float seconds) const {
  Vector way = stance_.towards(guidance_.aim);
  if (guidance_.state == FollowState::arrived) return limited(way * (1 / seconds), speed_);
  if (faces_wall(stance_, way)) way = stance_.towards(first_leg(cells, profile(), stance_, guidance_.next));
  return way * (std::min(speed_, longest_move / seconds) / std::max(length(way), 0.5F));
}

void CrowdAgent::walk(CellReader& cells, const Stride& stride, const Body& own) {
  NeighbourRoom room;
  const std::span<const Neighbour> neighbours =
      stride.bodies.find(own, cells.grounds(profile()), static_cast<float>(stride.options.sight),
                         std::span(room).first(stride.options.neighbours));
  if (has_arrived(neighbours)) return settle();

  const float top_speed = std::min(speed_, longest_move / stride.seconds);
  const float horizon = std::max(static_cast<float>(stride.options.horizon), stride.seconds);
  VelocityLimits limits;
  add_walls(stance_, wall_radius(), stride.seconds, top_speed, limits);
  for (const Neighbour& neighbour : neighbours) {
    const Body& other = *neighbour.body;
    const float contact = (radius_ + other.radius) * std::min(firmness_, other.firmness);
    if (contact == 0) continue;
    limits.add_agent(avoiding({neighbour.towards, own.velocity, other.velocity, contact, other.still ? 1.0F : 0.5F},
                              horizon, std::max(parting_seconds, stride.seconds)));
  }
  const Vector preferred = preferred_velocity(cells, stride.seconds);
  const Vector wish = limits.agents_allow(preferred) ? preferred : preferred + right_of(preferred) * swerve;
  shift(cells, limits.choose(wish, top_speed), stride.seconds);
  judge_headway(stride, preferred);
}

void CrowdAgent::judge_headway(const Stride& stride, Vector preferred) {
  anchored_seconds_ += stride.seconds;
  if (speed_ == 0 || std::abs(stance_.cell.x - anchor_.x) >= headway_cells ||
      std::abs(stance_.cell.y - anchor_.y) >= headway_cells) {
    anchor_ = point_of(stance_.cell);
    anchored_seconds_ = 0;
  }
  const float overdue = speed_ > 0 ? anchored_seconds_ - headway_distance / speed_ : 0;
  const bool held = dot(velocity_, preferred) < slow_share * dot(preferred, preferred) || overdue > most_held_seconds;
  held_seconds_ = std::clamp(held_seconds_ + (held ? stride.seconds : -stride.seconds), 0.0F, most_held_seconds);
  if (stride.options.squeeze)
    firmness_ = std::clamp(1 - (held_seconds_ - patience_seconds) / giving_in_seconds, 0.0F, 1.0F);
  state_ = overdue > static_cast<float>(stride.options.stuck_seconds) ? AgentState::stuck : AgentState::moving;
  may_cross_ = false;
}

bool CrowdAgent::has_arrived(std::span<const Neighbour> neighbours) const {
  const Vector to_aim = stance_.towards(guidance_.aim);
  const bool held = held_seconds_ >= settling_seconds;
  if (guidance_.state == FollowState::arrived && (held || length(to_aim) < arrival_distance)) return true;
  return held && std::ranges::any_of(neighbours, [&](const Neighbour& neighbour) {
           const Body& other = *neighbour.body;
           const bool on_goal =
               goal_in_sight_ && other.still && length(neighbour.towards - to_aim) < radius_ + other.radius;
           return neighbour.gap < touching_gap && (on_goal || other.settled_at == goal_key_);
         });
}

void CrowdAgent::settle() {
  state_ = AgentState::arrived;
  velocity_ = {};
  walking_ = newly_ordered_ = may_cross_ = false;
  firmness_ = 1;
  easing_seconds_ = 0;
}

// One that stands still leaves avoiding to those who walk, and only eases out of others that stand.
void CrowdAgent::make_room(CellReader& cells, const Stride& stride, const Body& own) {
  NeighbourRoom room;
  Vector push;
  for (const Neighbour& neighbour :
       stride.bodies.find(own, cells.grounds(profile()), 0, std::span(room).first(stride.options.neighbours))) {
    const float overlap = -neighbour.gap - tolerated_overlap;
    if (neighbour.body->still && overlap > 0) push = push - neighbour.towards * (overlap / length(neighbour.towards));
  }
  velocity_ = {};
  if (push == Vector{}) {
    easing_seconds_ = 0;
    return;
  }
  const float top_speed = std::min(speed_ / 2, longest_move / stride.seconds);
  VelocityLimits limits;
  add_walls(stance_, wall_radius(), stride.seconds, top_speed, limits);
  const float rate = 0.25F / stride.seconds;
  const Vector velocity = limits.choose(push * rate + own.velocity * (own.still ? easing_momentum : 0), top_speed);
  if (length(velocity) <= (tolerated_push + tolerated_push_per_second * easing_seconds_) * rate) return;
  easing_seconds_ += stride.seconds;
  shift(cells, velocity, stride.seconds);
}

Body CrowdAgent::body(std::uint32_t index) const {
  const Vector centre = stance_.offset + Vector{to_centre_, to_centre_};
  const auto dx = static_cast<std::int32_t>(centre.x);
  const auto dy = static_cast<std::int32_t>(centre.y);
  return {.x = stance_.cell.x + dx,
          .y = stance_.cell.y + dy,
          .offset = centre - Vector{static_cast<float>(dx), static_cast<float>(dy)},
          .radius = radius_,
          .layer = static_cast<std::uint8_t>(stance_.cell.layer),
          .inset_x = static_cast<std::uint8_t>(dx),
          .inset_y = static_cast<std::uint8_t>(dy),
          .near_edges = stance_.near_edges,
          .still = !walking_,
          .velocity = velocity_,
          .firmness = walking_ ? firmness_ : 1,
          .agent = index,
          .settled_at = state_ == AgentState::arrived ? goal_key_ : 0};
}

Agent CrowdAgent::describe(AgentId id) const {
  const Cell cell = stance_.cell;
  const bool waits = state_ == AgentState::at_link;
  const LinkUse link = waits      ? LinkUse{.link = guidance_.link, .tag = guidance_.tag}
                       : crossed_ ? link_crossed_
                                  : LinkUse{};
  return {
      .id = id,
      .state = stance_.buried() ? AgentState::stuck : state_,
      .path = guidance_.path,
      .cell = cell,
      .position = {cell.x + (double{stance_.offset.x} + to_centre_), cell.y + (double{stance_.offset.y} + to_centre_)},
      .velocity = {velocity_.x, velocity_.y},
      .radius = radius_,
      .link = link.link,
      .tag = link.tag};
}

}  // namespace overland::detail
