// What an agent of a crowd is told, and how it learns where to head.
#include <cmath>
#include <string>
#include <utility>

#include "chunks/base/failure.hpp"
#include "runtime/crowd/crowd_agent.hpp"
#include "runtime/follow/aim.hpp"

namespace overland::detail {
namespace {

constexpr double speed_limit = 1000;

// What the default radius leaves free on each side of the agent's square.
constexpr double elbow_room = 0.15;
constexpr std::uint8_t careful_cells_after_straying = 5;

std::uint64_t key_of(Cell goal) {
  const auto word = [](std::int32_t value) { return std::uint64_t{static_cast<std::uint32_t>(value)}; };
  return (word(goal.x) << 32 | word(goal.y)) * 0x9E3779B97F4A7C15 + word(goal.layer) + 1;
}

}  // namespace

CrowdAgent::CrowdAgent(CellReader& cells, const AgentOptions& options) : replanner_(options.follow) {
  check_options(options.follow, cells.version());
  if (!(options.radius >= 0 && options.radius <= radius_limit))
    throw Failure(ErrorCode::invalid_argument, "an agent's radius must be from 0 to 16 cells");
  const double size = cells.version().rule(profile()).size;
  radius_ = static_cast<float>(options.radius > 0 ? options.radius : size / 2 - elbow_room);
  to_centre_ = static_cast<float>((size - 1) / 2);
  version_ = cells.version().number();
  set_speed(options.speed);
  place(cells, options.position, options.layer);
}

void CrowdAgent::place(CellReader& cells, Vec2 position, std::int32_t layer) {
  const Vec2 corner{position.x - to_centre_, position.y - to_centre_};
  if (!(std::abs(corner.x) <= coordinate_limit && std::abs(corner.y) <= coordinate_limit) ||
      !within_limits({0, 0, layer}))
    throw Failure(ErrorCode::invalid_argument, "the agent's position is beyond the limits of any world");
  const Cell cell{static_cast<std::int32_t>(std::floor(corner.x)), static_cast<std::int32_t>(std::floor(corner.y)),
                  layer};
  const Stance stance =
      stance_at(cells, profile(), cell, {static_cast<float>(corner.x - cell.x), static_cast<float>(corner.y - cell.y)});
  if (stance.buried()) {
    throw Failure(ErrorCode::invalid_argument, "the agent cannot stand on cell " + std::to_string(cell.x) + "," +
                                                   std::to_string(cell.y) + " of layer " + std::to_string(layer));
  }
  stand_on(stance);
  velocity_ = {};
  if (field_ || replanner_.target()) set_off();
}

void CrowdAgent::set_speed(double speed) {
  if (!(speed >= 0 && speed <= speed_limit))
    throw Failure(ErrorCode::invalid_argument, "an agent's speed must be from 0 to 1,000 cells a second");
  speed_ = static_cast<float>(speed);
}

void CrowdAgent::set_off() {
  guidance_stale_ = true;
  if (!at_rest()) return;
  state_ = AgentState::planning;
  guidance_ = staying(FollowState::planning, stance_.cell);
  newly_ordered_ = !field_;
  held_seconds_ = anchored_seconds_ = 0;
  flow_cost_ = field_cost_limit;
}

void CrowdAgent::go_to(Cell target) {
  if (replanner_.target() == target) return;
  field_.reset();
  replanner_.go_to(target);
  goal_key_ = key_of(target);
  set_off();
}

void CrowdAgent::follow(std::shared_ptr<FieldState> field, RequestQueue& queue) {
  const Walker& own = replanner_.options().walker;
  const FieldOptions& options = field->options();
  if (options.walker.profile != own.profile || options.walker.barred_links != own.barred_links || options.outward)
    throw Failure(ErrorCode::invalid_argument,
                  "an agent can follow only a field for its own walker that is not outward");
  if (field == field_) return;
  stop(queue);
  field_ = std::move(field);
  field_generation_ = field_->generation();
  // Keys are only compared, so the address does not show in any result.
  goal_key_ = reinterpret_cast<std::uintptr_t>(field_.get());
  set_off();
}

void CrowdAgent::stop(RequestQueue& queue) {
  replanner_.stop(queue);
  field_.reset();
  settle();
  state_ = AgentState::idle;
  guidance_ = staying(FollowState::idle, stance_.cell);
}

void CrowdAgent::allow_crossing() {
  if (state_ != AgentState::at_link) throw Failure(ErrorCode::invalid_argument, "the agent is not waiting at a link");
  may_cross_ = true;
}

void CrowdAgent::give_up(PathStatus why) {
  guidance_ = staying(FollowState::no_path, stance_.cell);
  guidance_.path = why;
  guidance_stale_ = true;
  walking_ = false;
  velocity_ = {};
  if (!at_rest()) state_ = AgentState::stuck;
}

void CrowdAgent::talk_to(RequestQueue& queue, CellReader& cells) {
  if (std::exchange(newly_ordered_, false)) consult_route(cells);
  if (replanner_.needs_queue() && replanner_.exchange(queue, cells, stance_.cell)) guidance_stale_ = true;
}

void CrowdAgent::consult_route(CellReader& cells) {
  guidance_ = replanner_.guide(cells, stance_.cell);
  const Route& route = replanner_.route();
  goal_in_sight_ = !route.empty() && route.complete() && guidance_.aim == route.points().back();
  guidance_stale_ = false;
}

void CrowdAgent::read_field(CellReader& cells, const VersionPtr& version, BudgetMeter& meter) {
  if (std::exchange(field_generation_, field_->generation()) != field_->generation()) set_off();
  // One that is under way reads the field at its next cell anyway.
  const bool edited =
      version_ != version->number() && (!walking_ || held_seconds_ > 0 || guidance_.link != LinkId::none);
  if (at_rest() || !(guidance_stale_ || edited)) return;
  field_->turn_to(version);
  const Cell at = stance_.cell;
  const std::optional<Flow> flow = field_->flow_at(cells, at, meter);
  guidance_stale_ = false;
  if (!flow) return aim_down_field(cells, Values::outdated_too);
  if (!flow->reached) {
    guidance_ = staying(FollowState::no_path, at);
    guidance_.path = PathStatus::unreachable;
    return;
  }
  if (at != flow_cell_ && flow->cost >= flow_cost_) careful_cells_ = careful_cells_after_straying;
  flow_cost_ = flow->cost;
  goal_in_sight_ = flow->next == at;
  if (!goal_in_sight_ && flow->link == LinkId::none) return aim_down_field(cells, Values::sound);
  guidance_ = {goal_in_sight_ ? FollowState::arrived : FollowState::moving,
               flow->next,
               at,
               flow->link,
               flow->tag,
               PathStatus::found};
}

// While the field is being mended, the values from before the edit are a better guide than standing still.
// Aiming far may take the agent off the flow, and uphill. It then goes cell by cell for a while, lest that happen for
// ever.
void CrowdAgent::aim_down_field(CellReader& cells, Values values) {
  const Cell at = stance_.cell;
  std::array<Cell, aim_steps> room;
  const auto way = std::span(room).first(field_->steps_from(cells, at, room, values));
  if (way.empty()) {
    guidance_ = staying(FollowState::planning, at);
    guidance_stale_ = true;
    return;
  }
  if (std::exchange(flow_cell_, at) != at && careful_cells_ > 0) --careful_cells_;
  const std::size_t in_sight = careful_cells_ > 0 ? 0 : steps_in_sight(cells.grounds(profile()), at, way);
  guidance_ = {.state = FollowState::moving,
               .next = way.front(),
               .aim = way[std::max<std::size_t>(in_sight, 1) - 1],
               .path = PathStatus::found};
  goal_in_sight_ = way.size() < aim_steps && field_->is_source(guidance_.aim);
}

void CrowdAgent::notice_edits(CellReader& cells) {
  const Cell at = stance_.cell;
  const int reach = stance_.buried() ? way_out_limit : 1;
  const Rect around{at.x - reach, at.y - reach, 2 * reach + 1, 2 * reach + 1, at.layer};
  if (cells.changes_since(version_).in(profile(), around)) {
    Stance stance = stance_at(cells, profile(), stance_.cell, stance_.offset);
    if (stance.buried()) {
      if (const std::optional<Cell> exit = way_out(cells, profile(), stance))
        stance = stance_at(cells, profile(), *exit);
    }
    guidance_stale_ = guidance_stale_ || stance.walls != stance_.walls || stance.near_edges;
    stand_on(stance);
  }
  if (!field_ && !at_rest() && (replanner_.notice_edits(cells) || !walking_ || held_seconds_ > 0))
    guidance_stale_ = true;
  version_ = cells.version().number();
}

}  // namespace overland::detail
