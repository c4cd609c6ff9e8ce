// Keeping one walker on its way while the world and its target change.
#pragma once
#include <cstdint>
#include <memory>
#include <span>

#include <overland/export.hpp>
#include <overland/requests.hpp>

namespace overland {

/// When a follower plans again. A plain value.
struct FollowOptions {
  Walker walker{};
  int priority = 0;  ///< Of its requests.
  /// A target must move by this share of the walker's distance from it before the route is planned again.
  double target_slack = 0.1;
  /// A route that can still be walked is given up only for one that is cheaper by this share.
  double switch_margin = 0.05;
  /// If the target is blocked or cut off, goes as near as it can, and arrives there.
  bool nearest = false;
};

/// What a follower is doing.
enum class FollowState : std::uint8_t {
  idle,      ///< It has no target.
  planning,  ///< It has no way on yet.
  moving,
  arrived,
  no_path,  ///< `Guidance::path` says why. It tries again after each commit.
};

/// Where to go now. A plain value.
struct Guidance {
  FollowState state = FollowState::idle;
  /// For walkers on the grid: the cell one step or link away. Unless moving, the walker's own cell.
  Cell next{};
  /// For walkers that move freely: a cell a little further on, which a straight line reaches.
  Cell aim{};
  LinkId link = LinkId::none;             ///< The link that leads to `next`, if it is not a step.
  std::uint64_t tag = 0;                  ///< That link's tag.
  PathStatus path = PathStatus::pending;  ///< How the last search ended.
};

/// Guides one walker to a target. It asks for a long route stretch by stretch, and plans again only when an edit
/// blocks or raises the cost of what is left or may have opened a better way, the target has moved enough, or the
/// walker has lost sight of the route. One thread at a time. Followers of one queue may run on different threads.
class OVERLAND_API Follower {
 public:
  /// Its searches go through `requests`. Once that queue is closed they fail.
  explicit Follower(Requests& requests, const FollowOptions& options = {});
  Follower(Follower&& other) noexcept;
  Follower& operator=(Follower&& other) noexcept;
  /// Cancels its request.
  ~Follower();

  /// Sets or moves the target. It is cheap enough to call every frame.
  void go_to(Cell target);
  /// Drops the target and the route.
  void stop();
  /// Looks for a better route now. The present one stays unless that is clearly better.
  void replan();
  /// Takes the walker's cell, and says where to go from it. The caller does the moving.
  Result<Guidance> update(Cell at);

  /// The turns of the route that is left, as far as it is refined. The first two may be joined at any angle. The span
  /// is good until the next call that is not const.
  [[nodiscard]] std::span<const Cell> route() const;
  /// How many routes it has asked for, further stretches aside.
  [[nodiscard]] std::uint64_t plans() const;

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace overland
