// Many agents that move at once, and keep clear of walls and of each other.
#pragma once
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include <overland/export.hpp>
#include <overland/fields.hpp>
#include <overland/follower.hpp>
#include <overland/overlay.hpp>
#include <overland/requests.hpp>

namespace overland {

namespace detail {
class CrowdState;
}

/// How a crowd plans and avoids. A plain value.
struct CrowdOptions {
  /// Where its searches run. With `lockstep` the same calls give the same crowd, bit for bit, on any machine.
  Schedule schedule = Schedule::workers;
  /// What each update may spend on searches, unless workers do them, and as much again on building fields. In
  /// lockstep a search runs to its end, and later updates make up for it.
  Budget planning{.work = 20'000};
  int neighbours = 8;        ///< How many of the nearest agents each one avoids, 0 to 16.
  double sight = 3;          ///< The widest gap at which agents notice each other, in cells, up to 32.
  double horizon = 1;        ///< How many seconds ahead they avoid each other.
  double stuck_seconds = 4;  ///< How long an agent makes no headway before it is `stuck`.
  /// Whether agents of one team that are held up may overlap until they are past. If not, one backs out.
  bool squeeze = true;
  /// Whether an agent waits at a link for `Crowd::cross_link`, so that the game can animate it. If not, it is across
  /// at once.
  bool wait_at_links = false;
};

/// Names an agent of one crowd. It is never valid again once the agent is removed.
enum class AgentId : std::uint64_t { none = 0 };

/// How an agent moves and meets others. Nothing in it has a unit of length. A plain value.
struct AgentTraits {
  int team = 0;  ///< 0 to 31. Agents of different teams never overlap, push or give way to each other.
  /// A bit for each team that it cannot walk through. Two agents collide only if each has the other's bit.
  std::uint32_t solid_to = ~std::uint32_t{0};
  int priority = 0;                ///< -100 to 100. Under way, it gives way to those of its team with a higher one.
  bool pushable = false;           ///< Whether it also steps aside while at rest, for those of no lower priority.
  double speed_up_seconds = 0;     ///< From standing to its top speed, and back. 0 is at once.
  double turn_rate = 0;            ///< In radians a second. It moves only the way that it faces. 0 is no limit.
  bool slowed_by_terrain = false;  ///< Whether its speed is divided by the cost of its cell, overlays aside.
};

/// A new agent. A plain value.
struct AgentOptions {
  /// Its centre, in cells. An agent of size N stands on the cell (N - 1) / 2 up and to the left of that.
  Vec2 position{};
  std::int32_t layer = 0;
  double speed = 4;   ///< Its top speed in cells a second, up to 1,000.
  double radius = 0;  ///< In cells, up to 16. 0 is a little under half of its profile's size.
  FollowOptions follow{};
  AgentTraits traits{};
  const Overlay* overlay = nullptr;  ///< Optional: as `Crowd::set_overlay`.
};

/// What an agent is doing.
enum class AgentState : std::uint8_t {
  idle,      ///< It has no goal.
  planning,  ///< It waits for a route.
  moving,
  at_link,  ///< It waits for `Crowd::cross_link`.
  arrived,  ///< It rests at its goal, or against those who got there first.
  stuck,    ///< It has no path, or makes no headway. It keeps trying.
};

/// An agent as it stands. A plain value.
struct Agent {
  AgentId id = AgentId::none;
  AgentState state = AgentState::idle;
  PathStatus path = PathStatus::pending;  ///< How its last search ended, which tells why it is stuck.
  Cell cell{};                            ///< The cell that it stands on.
  Vec2 position{};
  Vec2 velocity{};  ///< In cells a second.
  double radius = 0;
  LinkId link = LinkId::none;  ///< The link that it waits at, or crossed in the last update.
  std::uint64_t tag = 0;       ///< That link's tag.
  Vec2 facing{1, 0};           ///< Of length 1.
};

/// A new agent, in the game's units. A plain value.
struct SurfaceAgentOptions {
  Position position{};
  double speed = 1.5;  ///< Its top speed, in units a second.
  double radius = 0;   ///< 0 is that of its profile's shape, or else a little under half of its size.
  FollowOptions follow{};
  SnapExtents extents{};  ///< It starts on the nearest walkable place within these.
  AgentTraits traits{};
  const Overlay* overlay = nullptr;
};

/// An agent as it stands, in the game's units. A plain value.
struct SurfaceAgent {
  AgentId id = AgentId::none;
  AgentState state = AgentState::idle;
  PathStatus path = PathStatus::pending;
  Position position{};  ///< Of its centre, on the ground.
  Vec2 velocity{};      ///< Along the ground, in units a second.
  double radius = 0;
  LinkId link = LinkId::none;
  std::uint64_t tag = 0;
  Position link_end{};  ///< Where the link that it waits at leads.
  Vec2 facing{1, 0};
};

/// Where to send an agent: to a `quarry` if one is named, else to an `area` if that is not empty, else to a `centre`.
/// A plain value.
struct Order {
  Vec2 centre{};  ///< Where its own centre should come to rest, in cells. A large agent stops short of a wall there.
  std::int32_t layer = 0;
  Rect area{};                     ///< Its centre may stop on any cell of this.
  AgentId quarry = AgentId::none;  ///< Another agent, which it follows until that is removed, and then goes idle.
  /// It stops this near. To a quarry, that is between their rims. It has `arrived` only while it is in range, and those
  /// who find no room there wait, `stuck`.
  double range = 0;
  bool needs_sight = false;  ///< Whether it must also have a straight line there that nothing blocks.
};

/// The same in the game's units. A plain value.
struct SurfaceOrder {
  Position position{};
  Vec2 half_size{};  ///< If not 0, of an area around the position, on its floor.
  AgentId quarry = AgentId::none;
  double range = 0;
  bool needs_sight = false;
  SnapExtents extents{};  ///< The position moves to the nearest walkable place within these. Without a range it must.
};

/// How a group stands and marches. A plain value.
struct Formation {
  enum class Shape : std::uint8_t {
    loose,   ///< No slots: they share only a route and a pace.
    line,    ///< All abreast.
    box,     ///< In ranks.
    custom,  ///< Each agent has the slot of the same index.
  };
  Shape shape = Shape::loose;
  int columns = 0;       ///< Of a box. 0 makes it about square.
  double spacing = 1.6;  ///< Between slots, in diameters of the largest agent, from 1 to 100.
  /// In spacings: x to the right of the way that they go, and y forward. The caller owns them.
  std::span<const Vec2> slots{};
};

/// The fields and overlays that a crowd's agents use. A save names them by their places here.
struct CrowdReferences {
  std::span<const Field* const> fields{};
  std::span<const Overlay* const> overlays{};
};

/// Agents that follow routes or fields, and avoid each other by optimal reciprocal collision avoidance (ORCA). None
/// ever enters a cell that is blocked for it, or crosses a thin wall; one that an edit buries is moved to the nearest
/// passable cell on its own side of any wall by the next update. Where the ground is baked again, agents and their
/// targets keep to their floors, or fall to the one below. One thread at a time; an update spreads over the world's
/// threads. A stale handle is an error.
class OVERLAND_API Crowd {
 public:
  /// The crowd keeps what it needs of the world alive.
  static Result<Crowd> create(const World& world, const CrowdOptions& options = {});
  /// Makes a crowd again from what `save` gave, on the same world with the same edits, and overlays with the same
  /// zones. A lockstep crowd also sets its fields back to what they held, and then goes on exactly as the saved one
  /// does.
  static Result<Crowd> restore(const World& world, std::span<const std::byte> bytes,
                               const CrowdReferences& references = {});
  Crowd(Crowd&& other) noexcept;
  Crowd& operator=(Crowd&& other) noexcept;
  ~Crowd();

  /// Adds an idle agent, which must stand on a passable cell.
  Result<AgentId> add(const AgentOptions& options);
  /// Takes an agent away.
  Status remove(AgentId agent);
  /// Sends an agent to a cell, or moves its target. It is cheap enough to call every frame.
  Status go_to(AgentId agent, Cell target);
  /// Sends an agent to a place, an area or another agent. It too is cheap enough to call every frame.
  Status order(AgentId agent, const Order& order);
  /// Sends agents together, on one route and at the pace of the slowest. A formation narrows where it must, and ends up
  /// centred on the goal. An agent leaves the group when it gets any other order.
  Status order_group(std::span<const AgentId> agents, const Order& order, const Formation& formation = {});
  /// Sends an agent down a field of its own world or overlay and of the same walker, which the crowd keeps alive while
  /// it is followed.
  Status follow(AgentId agent, const Field& field);
  /// Makes an agent idle where it stands.
  Status stop(AgentId agent);
  /// The same, and until its next order nothing moves it.
  Status hold(AgentId agent);
  /// Puts an agent on another passable place. It keeps its goal.
  Status place(AgentId agent, Vec2 position, std::int32_t layer = 0);
  /// Changes an agent's top speed.
  Status set_speed(AgentId agent, double speed);
  Status set_traits(AgentId agent, const AgentTraits& traits);
  /// Has an agent plan with an overlay of the same world, which the crowd keeps alive, or with none. It enters no cell
  /// that the overlay blocks, and walks out of one that it finds itself in. It stops following any field.
  Status set_overlay(AgentId agent, const Overlay* overlay);
  /// Lets an agent that is `at_link` cross in the next update.
  Status cross_link(AgentId agent);

  /// Moves time on by 0 to 10 seconds, on the newest version of the world. An agent moves at most 48 cells in one call.
  /// An error, such as a damaged page, halts only the agents that it concerns.
  Status update(double seconds);

  /// How many agents there are.
  [[nodiscard]] std::size_t size() const;
  /// One agent.
  [[nodiscard]] Result<Agent> agent(AgentId agent) const;
  /// Replaces `agents` with all of them: in the order of adding, but a new one may take a removed one's place.
  Status read_agents(std::vector<Agent>& agents) const;
  /// A hash of every agent's place, velocity and state, for lockstep peers to compare.
  [[nodiscard]] std::uint64_t checksum() const;
  /// Everything about the crowd, in versioned bytes. It first has the agents notice any commits since the last update,
  /// so in lockstep a peer that saves alone must do it before those.
  Result<std::vector<std::byte>> save(const CrowdReferences& references = {});

  // The rest are `add`, `go_to`, `order`, `order_group`, `place`, `set_speed`, `agent` and `read_agents` in the game's
  // units. A position with no walkable place within its extents is an error, but for the target of an agent that goes
  // to the `nearest`.

  Result<AgentId> add_at(const SurfaceAgentOptions& options);
  Status go_to_position(AgentId agent, Position target, const SnapExtents& extents = {});
  Status order_at(AgentId agent, const SurfaceOrder& order);
  Status order_group_at(std::span<const AgentId> agents, const SurfaceOrder& order, const Formation& formation = {});
  Status place_at(AgentId agent, Position position, const SnapExtents& extents = {});
  Status set_surface_speed(AgentId agent, double speed);
  [[nodiscard]] Result<SurfaceAgent> surface_agent(AgentId agent) const;
  Status read_surface_agents(std::vector<SurfaceAgent>& agents) const;

 private:
  explicit Crowd(std::unique_ptr<detail::CrowdState> state);
  std::unique_ptr<detail::CrowdState> state_;
};

}  // namespace overland
