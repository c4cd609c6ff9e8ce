// A line of versions, as its readers see it: a world's, or an overlay's.
#pragma once
#include <atomic>
#include <cstdint>
#include <mutex>

#include "runtime/version/version.hpp"

namespace overland::detail {

// Any thread may call any member.
class VersionSource {
 public:
  [[nodiscard]] VersionPtr newest() const {
    const std::lock_guard lock(mutex_);
    return newest_;
  }
  // Takes no lock. Compare it with the number of a version in hand to learn whether there is a newer one.
  [[nodiscard]] std::uint64_t newest_number() const { return newest_number_.load(std::memory_order_acquire); }

 protected:
  void publish(VersionPtr next) {
    const std::lock_guard lock(mutex_);
    newest_.swap(next);
    newest_number_.store(newest_->number(), std::memory_order_release);
  }

 private:
  mutable std::mutex mutex_;  // held only to copy or swap the pointer
  VersionPtr newest_;
  std::atomic<std::uint64_t> newest_number_ = 0;
};

using SourcePtr = std::shared_ptr<const VersionSource>;

}  // namespace overland::detail
