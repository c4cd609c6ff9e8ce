// A pursuit that talks to its queue by itself.
#include <overland/follower.hpp>

#include "chunks/failure.hpp"
#include "runtime/access.hpp"
#include "runtime/agents/alive.hpp"
#include "runtime/agents/pursuit.hpp"

namespace overland {

using namespace detail;
using namespace detail::agents;

class Follower::State {
 public:
  State(std::shared_ptr<RequestQueue> requests, const FollowOptions& options)
      : queue(std::move(requests)), pursuit(options) {}
  State(const State&) = delete;
  State& operator=(const State&) = delete;
  ~State() { stop(); }

  void stop() {
    if (queue) pursuit.stop(*queue);
  }

  Guidance update(Cell at) {
    const std::shared_ptr<WorldState> world = alive(queue)->world();
    if (!world) throw Failure(ErrorCode::cancelled, "the follower's request queue is closed");
    if (!within_limits(at))
      throw Failure(ErrorCode::invalid_argument, "the walker's cell is beyond the limits of any world");
    const VersionPtr version = world->newest();
    check_options(pursuit.options(), *version);
    CellReader cells(*version);
    Guidance guidance = pursuit.guide(cells, at);
    for (int round = 0; round < answers_per_update && pursuit.needs_queue() && pursuit.exchange(*queue, cells, at);
         ++round)
      guidance = pursuit.guide(cells, at);
    return guidance;
  }

  std::shared_ptr<RequestQueue> queue;
  Pursuit pursuit;

 private:
  static constexpr int answers_per_update = 4;
};

Follower::Follower(Requests& requests, const FollowOptions& options)
    : state_(std::make_unique<State>(Access::state(requests), options)) {}
Follower::Follower(Follower&& other) noexcept = default;
Follower& Follower::operator=(Follower&& other) noexcept = default;
Follower::~Follower() = default;

void Follower::go_to(Cell target) {
  if (state_) state_->pursuit.go_to(target);
}
void Follower::stop() {
  if (state_) state_->stop();
}
void Follower::replan() {
  if (state_) state_->pursuit.reconsider();
}

Result<Guidance> Follower::update(Cell at) {
  return guarded<Result<Guidance>>([&] { return alive(state_)->update(at); });
}

std::span<const Cell> Follower::route() const {
  return state_ ? state_->pursuit.route().points() : std::span<const Cell>();
}
std::uint64_t Follower::plans() const { return state_ ? state_->pursuit.plans() : 0; }

}  // namespace overland
