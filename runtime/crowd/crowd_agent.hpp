// One agent of a crowd: what it is after, and how it takes its next move.
#pragma once
#include <cstdint>
#include <memory>

#include <overland/crowd.hpp>

#include "runtime/crowd/neighbours.hpp"
#include "runtime/crowd/stance.hpp"
#include "runtime/field/field_state.hpp"
#include "runtime/follow/replanner.hpp"
#include "runtime/version/surface.hpp"

namespace overland::detail {

inline constexpr double radius_limit = 16;

// What all agents share during one move.
struct Stride {
  const CrowdOptions& options;
  const BodyGrid& bodies;
  float seconds = 0;
};

// The same agent in cells. Throws a Failure if it has nowhere to stand.
AgentOptions options_in_cells(CellReader& cells, const SurfaceAgentOptions& options);

// An order that is out of range throws a Failure, and changes nothing.
class CrowdAgent {
 public:
  CrowdAgent(CellReader& cells, const AgentOptions& options);

  void place(CellReader& cells, Vec2 position, std::int32_t layer);
  void set_speed(double speed);
  void go_to(Cell target);
  void follow(std::shared_ptr<FieldState> field, RequestQueue& queue);
  void stop(RequestQueue& queue);
  void allow_crossing();

  // The same in the game's units.
  void place_at(CellReader& cells, Position position, const SnapExtents& extents);
  void go_to_position(CellReader& cells, Position target, const SnapExtents& extents);
  [[nodiscard]] SurfaceAgent describe_on(CellReader& cells, AgentId id) const;
  // Moves it and its target to wherever their floors have gone between two versions.
  void keep_to_floor(CellReader& before, CellReader& now);

  // These three use what agents share, so they are called for one agent at a time, in order.
  [[nodiscard]] bool needs_queue() const { return newly_ordered_ || replanner_.needs_queue(); }
  void talk_to(RequestQueue& queue, CellReader& cells);
  void read_field(CellReader& cells, const VersionPtr& version, BudgetMeter& meter);

  void begin_update() { crossed_ = false; }
  // Changes nothing but this agent, and sees the others only as bodies.
  void move(CellReader& cells, const Stride& stride, const Body& own);
  // Halts it for this move.
  void give_up(PathStatus why);

  [[nodiscard]] bool follows_field() const { return field_ != nullptr; }
  // 0 unless it has somewhere to go.
  [[nodiscard]] float pace() const { return at_rest() ? 0 : speed_; }
  [[nodiscard]] Body body(std::uint32_t index) const;
  [[nodiscard]] Agent describe(AgentId id) const;

 private:
  [[nodiscard]] ProfileId profile() const { return replanner_.options().walker.profile; }
  [[nodiscard]] bool at_rest() const { return state_ == AgentState::idle || state_ == AgentState::arrived; }
  [[nodiscard]] float wall_radius() const;
  [[nodiscard]] Footing footing() const;
  void stand_at(CellReader& cells, Footing place);
  void set_off();
  void stand_on(const Stance& stance);
  void notice_edits(CellReader& cells);
  void consult_route(CellReader& cells);
  void aim_down_field(CellReader& cells, Values values);
  void take_link(CellReader& cells, const CrowdOptions& options);
  void walk(CellReader& cells, const Stride& stride, const Body& own);
  void make_room(CellReader& cells, const Stride& stride, const Body& own);
  void shift(CellReader& cells, Vector velocity, float seconds);
  [[nodiscard]] Vector preferred_velocity(CellReader& cells, float seconds) const;
  [[nodiscard]] bool has_arrived(std::span<const Neighbour> neighbours) const;
  void judge_headway(const Stride& stride, Vector preferred);
  void settle();

  Stance stance_;  // of the top-left cell of its square
  Vector velocity_;
  float speed_ = 0;
  float radius_ = 0;
  float to_centre_ = 0;  // from the stance, along each axis
  AgentState state_ = AgentState::idle;
  bool walking_ = false;  // whether its last move was towards its goal, so that others may count on it to give way
  bool guidance_stale_ = false;
  bool newly_ordered_ = false;
  bool goal_in_sight_ = false;  // whether it aims at the very end of its way
  bool may_cross_ = false;
  bool crossed_ = false;
  float held_seconds_ = 0;  // rises while it is slow, and falls again after
  float firmness_ = 1;
  float easing_seconds_ = 0;  // spent giving way to others that stand
  Point anchor_;              // a cell that it has not got away from
  float anchored_seconds_ = 0;
  std::uint64_t version_ = 0;
  std::uint64_t goal_key_ = 0;
  Guidance guidance_;
  LinkUse link_crossed_;
  std::shared_ptr<FieldState> field_;
  std::uint64_t field_generation_ = 0;
  Cell flow_cell_;  // where it last read the field
  double flow_cost_ = 0;
  std::uint8_t careful_cells_ = 0;
  Replanner replanner_;
};

}  // namespace overland::detail
