// The chunks that the last few commits changed.
#pragma once
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <vector>

#include <overland/cell.hpp>

#include "runtime/version/persistent_map.hpp"

namespace overland::detail {

// A value that is cheap to copy, and of bounded size.
class ChangeLog {
 public:
  // Versions must rise.
  void add(std::uint64_t version, const std::vector<Rect>& chunks) {
    if (chunks.size() > chunk_limit) return forget_until(version);
    if (chunks.empty()) return;
    commits_.set(version, std::make_shared<const std::vector<Rect>>(chunks));
    chunks_ += chunks.size();
    while (commits_.size() > commit_limit || chunks_ > chunk_limit) {
      if (const auto* oldest = commits_.find(++known_from_)) chunks_ -= (*oldest)->size();
      commits_.erase(known_from_);
    }
  }

  void forget_until(std::uint64_t version) {
    *this = {};
    known_from_ = version;
  }

  // For the commits after `since`, up to `until`. Returns whether they are remembered.
  bool for_each(std::uint64_t since, std::uint64_t until, const std::function<void(const Rect&)>& visit) const {
    if (since < known_from_ || since > until) return false;
    commits_.for_each(since + 1, until, [&](std::uint64_t, const auto& chunks) {
      for (const Rect& chunk : *chunks) visit(chunk);
    });
    return true;
  }

 private:
  static constexpr std::size_t commit_limit = 127;
  static constexpr std::size_t chunk_limit = 16384;

  PersistentMap<std::uint64_t, std::shared_ptr<const std::vector<Rect>>> commits_;
  std::size_t chunks_ = 0;
  std::uint64_t known_from_ = 0;
};

}  // namespace overland::detail
