// When a walker plans, and which route it keeps.
#pragma once
#include <cstdint>
#include <optional>
#include <vector>

#include <overland/follower.hpp>

#include "runtime/follow/route.hpp"
#include "runtime/search/request_queue.hpp"

namespace overland::detail {

// Throws a Failure if an option is out of range.
void check_options(const FollowOptions& options, const Version& version);

// Where a walker is going. Its fields are those of a query.
struct Target {
  Cell cell;
  Rect area{};
  double range = 0;
  bool nearest = false;  // even if the walker's options do not say so

  friend bool operator==(const Target&, const Target&) = default;
};

// Where a walker's requests go. The overlay is optional.
struct Desk {
  RequestQueue& queue;
  const SourcePtr& overlay;
};

// Its two halves are apart so that a crowd can guide its agents in parallel, and make their requests in order.
class Replanner {
 public:
  explicit Replanner(const FollowOptions& options = {}) : options_(options) {}

  [[nodiscard]] const FollowOptions& options() const { return options_; }
  [[nodiscard]] const std::optional<Target>& target() const { return target_; }
  [[nodiscard]] const Route& route() const { return route_; }
  [[nodiscard]] PathStatus status() const { return status_; }
  [[nodiscard]] std::uint64_t plans() const { return plans_; }

  void go_to(const Target& target) { target_ = target; }
  void stop(RequestQueue& queue);
  void reconsider() { reconsidering_ = true; }
  // Its next route will be whole, however long.
  void plan_whole() { plans_whole_ = true; }
  // Takes the whole route of another with the same walker and target, on the same version.
  void share(const Replanner& other, Cell at);
  // Makes the end of a route that came from elsewhere its target. The route must have been checked on this version.
  void take_over(const Route& route, std::uint64_t version);
  // For when reading an answer had to be broken off.
  void forget_route();

  // Whether an edit may have opened a better way. The caller says when there is time to look.
  [[nodiscard]] bool has_second_thoughts() const { return second_thoughts_; }
  void think_again() { reconsidering_ = std::exchange(second_thoughts_, false) || reconsidering_; }

  // Looks for a way round these places, if it costs at most so much more, and keeps clear of them from then on.
  void go_round(const std::vector<HeldPlace>& places, double most_extra);
  [[nodiscard]] const std::vector<HeldPlace>& held() const { return held_; }
  void forget_held();

  // Says where to go from a cell, and notes what has to be asked for.
  Guidance guide(CellReader& cells, Cell at);
  // Checks the route against the reader's version. Returns whether the last guidance may be out of date.
  bool notice_edits(CellReader& cells);
  [[nodiscard]] bool needs_queue() const { return asked_ != Need::none || wanted_ != Need::none; }
  // Whether it waits for a request that was made after this one.
  [[nodiscard]] bool waits_beyond(RequestId request) const { return asked_ != Need::none && request_ > request; }
  // Makes the request that `guide` noted, and collects its answer. Returns whether one came.
  bool exchange(const Desk& desk, CellReader& cells, Cell at);

 private:
  friend struct CrowdLayout;

  enum class Need : std::uint8_t {
    none,
    route,        // a new one, because there is no other
    alternative,  // a whole new one, to compare with the present
    stretch,      // more of the present one
    way_round,    // a whole new one, since somebody stands on the present
  };

  [[nodiscard]] bool target_has_moved(Cell at) const;
  [[nodiscard]] Need next_need(Cell at, bool on_route) const;
  [[nodiscard]] bool may_be_beaten(const Version& version) const;
  void ask(const Desk& desk, Cell at);
  void submit(const Desk& desk);
  void accept(CellReader& cells, const Path& path, Need need, Cell at);
  bool outdoes(CellReader& cells, const Path& alternative, Cell at);
  void note(Damage damage);

  // A crowd reads the first of these for every agent in every update, so they lie together.
  Need wanted_ = Need::none;
  Need asked_ = Need::none;
  PathStatus status_ = PathStatus::pending;
  bool broken_ = false;
  bool reconsidering_ = false;
  bool second_thoughts_ = false;
  bool has_news_ = false;  // whether there has been a commit since it last asked
  bool plans_whole_ = false;
  bool going_round_ = false;
  std::uint64_t version_ = 0;
  RequestId request_ = RequestId::none;
  std::vector<HeldPlace> held_;
  FollowOptions options_;
  std::optional<Target> target_;
  Route route_;

  Target route_target_;  // what the route, or the answer that there is none, is for
  Cell asked_from_;
  Target asked_target_;
  std::vector<HeldPlace> asked_held_;
  double most_extra_ = 0;
  std::uint64_t plans_ = 0;
};

}  // namespace overland::detail
