// Writers take turns, and publish by swapping one pointer.
#include "runtime/world/world_state.hpp"

#include <utility>

#include "chunks/base/failure.hpp"
#include "runtime/edit/transaction.hpp"
#include "runtime/version/callback_scope.hpp"

namespace overland::detail {

WorldState::WorldState(VersionPtr first)
    : shared_(first->parts().shared),
      newest_(std::move(first)),
      repairer_(std::make_unique<Repairer>()),
      commits_(shared_->jobs, JobQueue::Pace::one_at_a_time) {}

WorldState::~WorldState() = default;

VersionPtr WorldState::newest() const {
  const std::lock_guard lock(newest_mutex_);
  return newest_;
}

CommitReport WorldState::transact(const std::function<void(Transaction&, Repairer&)>& change) {
  if (CallbackScope::inside(shared_.get()))
    throw Failure(ErrorCode::callback_failed, "a world cannot be changed from a callback that it is waiting for");
  commits_.wait();
  const std::lock_guard turn(writer_mutex_);
  const CallbackScope writing(shared_.get());
  const VersionPtr base = newest();
  Transaction transaction(*base);
  change(transaction, *repairer_);
  VersionPtr next = transaction.finish();

  const std::lock_guard lock(newest_mutex_);
  newest_ = std::move(next);
  newest_number_.store(newest_->number(), std::memory_order_release);
  return std::move(transaction.report());
}

void WorldState::wait_idle() const {
  if (CallbackScope::inside(shared_.get())) return;
  commits_.wait();
  shared_->loads.wait();
}

void WorldState::close() {
  foci_.close();
  if (CallbackScope::inside(shared_.get())) return;
  commits_.wait_until_empty();
  shared_->loads.wait();
}

}  // namespace overland::detail
