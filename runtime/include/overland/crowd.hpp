// Many agents that move at once, and keep clear of walls and of each other.
#pragma once
#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include <overland/export.hpp>
#include <overland/fields.hpp>
#include <overland/follower.hpp>
#include <overland/requests.hpp>

namespace overland {

/// How a crowd plans and avoids. A plain value.
struct CrowdOptions {
  /// Where its searches run. With `lockstep` the same calls give the same crowd, bit for bit, on any machine.
  Schedule schedule = Schedule::workers;
  /// What each update may spend on searches, unless workers do them, and as much again on building fields.
  Budget planning{.work = 20'000};
  int neighbours = 8;        ///< How many of the nearest agents each one avoids, 0 to 16.
  double sight = 3;          ///< The widest gap at which agents notice each other, in cells, up to 32.
  double horizon = 1;        ///< How many seconds ahead they avoid each other.
  double stuck_seconds = 4;  ///< How long an agent makes no headway before it is `stuck`.
  /// Whether agents that are held up may overlap until they are past, as two must in a passage that fits one.
  bool squeeze = true;
  /// Whether an agent waits at a link for `Crowd::cross_link`, so that the game can animate it. If not, it is across
  /// at once.
  bool wait_at_links = false;
};

/// Names an agent of one crowd. It is never valid again once the agent is removed.
enum class AgentId : std::uint64_t { none = 0 };

/// A new agent. A plain value.
struct AgentOptions {
  /// Its centre, in cells. An agent of size N stands on the cell (N - 1) / 2 up and to the left of that.
  Vec2 position{};
  std::int32_t layer = 0;
  double speed = 4;   ///< Its top speed in cells a second, up to 1,000.
  double radius = 0;  ///< In cells, up to 16. 0 is a little under half of its profile's size.
  FollowOptions follow{};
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
};

/// A new agent, in the game's units. A plain value.
struct SurfaceAgentOptions {
  Position position{};
  double speed = 1.5;  ///< Its top speed, in units a second.
  double radius = 0;   ///< 0 is that of its profile's shape, or else a little under half of its size.
  FollowOptions follow{};
  SnapExtents extents{};  ///< It starts on the nearest walkable place within these.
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
};

/// Agents that follow routes or fields, and avoid each other by optimal reciprocal collision avoidance (ORCA). None
/// ever enters a cell that is blocked for it, or crosses a thin wall; one that an edit buries is moved to the nearest
/// passable cell by the next update. Where the ground is baked again, agents and their targets keep to their floors, or
/// fall to the one below. One thread at a time; an update spreads over the world's threads. A stale handle is an error.
class OVERLAND_API Crowd {
 public:
  /// The crowd keeps what it needs of the world alive.
  static Result<Crowd> create(const World& world, const CrowdOptions& options = {});
  Crowd(Crowd&& other) noexcept;
  Crowd& operator=(Crowd&& other) noexcept;
  ~Crowd();

  /// Adds an idle agent, which must stand on a passable cell.
  Result<AgentId> add(const AgentOptions& options);
  /// Takes an agent away.
  Status remove(AgentId agent);
  /// Sends an agent to a cell, or moves its target. It is cheap enough to call every frame.
  Status go_to(AgentId agent, Cell target);
  /// Sends an agent down a field of the same world and walker, which the crowd keeps alive while it is followed.
  Status follow(AgentId agent, const Field& field);
  /// Makes an agent idle where it stands.
  Status stop(AgentId agent);
  /// Puts an agent on another passable place. It keeps its goal.
  Status place(AgentId agent, Vec2 position, std::int32_t layer = 0);
  /// Changes an agent's top speed.
  Status set_speed(AgentId agent, double speed);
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

  // The rest are `add`, `go_to`, `place`, `set_speed`, `agent` and `read_agents` in the game's units. A position with
  // no walkable place within its extents is an error, but for the target of an agent that goes to the `nearest`.

  Result<AgentId> add_at(const SurfaceAgentOptions& options);
  Status go_to_position(AgentId agent, Position target, const SnapExtents& extents = {});
  Status place_at(AgentId agent, Position position, const SnapExtents& extents = {});
  Status set_surface_speed(AgentId agent, double speed);
  [[nodiscard]] Result<SurfaceAgent> surface_agent(AgentId agent) const;
  Status read_surface_agents(std::vector<SurfaceAgent>& agents) const;

 private:
  class State;
  explicit Crowd(std::unique_ptr<State> state);
  std::unique_ptr<State> state_;
};

}  // namespace overland
