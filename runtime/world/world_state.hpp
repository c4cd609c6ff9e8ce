// What a World shares with everything that is made from it.
#pragma once
#include <atomic>
#include <cstdint>
#include <mutex>

#include <overland/edits.hpp>

#include "runtime/world/version.hpp"

namespace overland::detail {

// Any thread may call any member.
class WorldState {
 public:
  [[nodiscard]] VersionPtr newest() const;
  // Takes no lock. Compare it with the number of a version in hand to learn whether there is a newer one.
  [[nodiscard]] std::uint64_t newest_number() const { return newest_number_.load(std::memory_order_acquire); }

 private:
  std::atomic<std::uint64_t> newest_number_ = 0;
};

// What committing `edits` on `version` would give. Nothing is published, and no writer is waited for. Throws a Failure
// where the commit would fail.
VersionPtr preview(const VersionPtr& version, const Edits& edits);

}  // namespace overland::detail
