// What a World shares with everything that is made from it.
#pragma once
#include <atomic>
#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>

#include <overland/edits.hpp>

#include "runtime/version/job_queue.hpp"
#include "runtime/version/version.hpp"
#include "runtime/world/foci.hpp"

namespace overland::detail {

struct WorldShared;
class Repairer;
class Transaction;

// Any thread may call any member.
class WorldState {
 public:
  explicit WorldState(VersionPtr first);
  ~WorldState();

  [[nodiscard]] VersionPtr newest() const;
  // Takes no lock. Compare it with the number of a version in hand to learn whether there is a newer one.
  [[nodiscard]] std::uint64_t newest_number() const { return newest_number_.load(std::memory_order_acquire); }

  // Takes a writer's turn, after the background commits asked for so far, and publishes what `change` leaves settled.
  CommitReport transact(const std::function<void(Transaction&, Repairer&)>& change);
  [[nodiscard]] const JobQueue& commits() const { return commits_; }
  [[nodiscard]] Foci& foci() { return foci_; }

  void wait_idle() const;
  // Ends the background work. Reading goes on as before.
  void close();

 private:
  const std::shared_ptr<WorldShared> shared_;
  mutable std::mutex newest_mutex_;  // held only to copy or swap the pointer
  VersionPtr newest_;
  std::atomic<std::uint64_t> newest_number_ = 0;
  std::mutex writer_mutex_;
  std::unique_ptr<Repairer> repairer_;
  JobQueue commits_;
  Foci foci_;
};

}  // namespace overland::detail
