// Writers take turns, and publish by swapping one pointer.
#include "runtime/world/world_state.hpp"

#include <utility>

#include "chunks/failure.hpp"
#include "runtime/world/callback_scope.hpp"
#include "runtime/world/revision.hpp"

namespace overland::detail {

WorldState::WorldState(VersionPtr first)
    : foundation_(first->parts().foundation),
      newest_(std::move(first)),
      repairer_(std::make_unique<Repairer>()),
      commits_(foundation_->jobs, JobQueue::Pace::one_at_a_time) {}

WorldState::~WorldState() = default;

VersionPtr WorldState::newest() const {
  const std::lock_guard lock(newest_mutex_);
  return newest_;
}

CommitReport WorldState::revise(const std::function<void(Revision&, Repairer&)>& change) {
  if (CallbackScope::inside(foundation_.get()))
    throw Failure(ErrorCode::callback_failed, "a world cannot be changed from a callback that it is waiting for");
  commits_.wait();
  const std::lock_guard turn(writer_mutex_);
  const CallbackScope writing(foundation_.get());
  const VersionPtr base = newest();
  Revision revision(*base);
  change(revision, *repairer_);
  VersionPtr next = revision.finish();

  const std::lock_guard lock(newest_mutex_);
  newest_ = std::move(next);
  newest_number_.store(newest_->number(), std::memory_order_release);
  return std::move(revision.report());
}

void WorldState::wait_idle() const {
  if (CallbackScope::inside(foundation_.get())) return;
  commits_.wait();
  foundation_->loads.wait();
}

void WorldState::close() {
  foci_.close();
  if (CallbackScope::inside(foundation_.get())) return;
  commits_.wait_until_empty();
  foundation_->loads.wait();
}

}  // namespace overland::detail
