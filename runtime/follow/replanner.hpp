// When a walker plans, and which route it keeps.
#pragma once
#include <cstdint>
#include <optional>

#include <overland/follower.hpp>

#include "runtime/follow/route.hpp"
#include "runtime/search/request_queue.hpp"

namespace overland::detail {

// Throws a Failure if an option is out of range.
void check_options(const FollowOptions& options, const Version& version);

// Its two halves are apart so that a crowd can guide its agents in parallel, and make their requests in order.
class Replanner {
 public:
  explicit Replanner(const FollowOptions& options = {}) : options_(options) {}

  [[nodiscard]] const FollowOptions& options() const { return options_; }
  [[nodiscard]] const std::optional<Cell>& target() const { return target_; }
  [[nodiscard]] const Route& route() const { return route_; }
  [[nodiscard]] std::uint64_t plans() const { return plans_; }

  void go_to(Cell target) { target_ = target; }
  void stop(RequestQueue& queue);
  void reconsider() { reconsidering_ = true; }

  // Says where to go from a cell, and notes what has to be asked for.
  Guidance guide(CellReader& cells, Cell at);
  // Checks the route against the reader's version. Returns whether the last guidance may be out of date.
  bool notice_edits(CellReader& cells);
  [[nodiscard]] bool needs_queue() const { return asked_ != Need::none || wanted_ != Need::none; }
  // Makes the request that `guide` noted, and collects its answer. Returns whether one came.
  bool exchange(RequestQueue& queue, CellReader& cells, Cell at);

 private:
  enum class Need : std::uint8_t {
    none,
    route,        // a new one, because there is no other
    alternative,  // a whole new one, to compare with the present
    stretch,      // more of the present one
  };

  [[nodiscard]] bool target_has_moved(Cell at) const;
  Need next_need(CellReader& cells, Cell at, bool on_route) const;
  void ask(RequestQueue& queue, CellReader& cells, Cell at);
  void accept(CellReader& cells, const Path& path, Need need, Cell at);
  bool outdoes(CellReader& cells, const Path& alternative, Cell at);
  void note(Damage damage);

  FollowOptions options_;
  std::optional<Cell> target_;
  Route route_;
  Cell route_target_;  // what the route, or the answer that there is none, is for
  bool broken_ = false;
  bool reconsidering_ = false;
  Need wanted_ = Need::none;
  Need asked_ = Need::none;
  RequestId request_ = RequestId::none;
  Cell asked_from_;
  Cell asked_target_;
  std::uint64_t asked_version_ = 0;
  PathStatus status_ = PathStatus::pending;
  std::uint64_t plans_ = 0;
};

}  // namespace overland::detail
