// Long routes kept for requests whose ends are near theirs, as when a group is given one order.
#pragma once
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <memory>
#include <mutex>

#include <overland/pathfinder.hpp>

#include "runtime/search/searcher.hpp"
#include "runtime/version/version.hpp"

namespace overland::detail {

// A route is dropped once an edit has touched it, or may have opened a better way. Any thread may call any member.
class RouteCache {
 public:
  explicit RouteCache(std::size_t capacity) : capacity_(capacity) {}

  // Offers the answer to a query. The oldest route makes room.
  void keep(const Query& query, const Path& path);
  // Joins the query's ends to a kept route by two short searches. If it returns false, `path` holds nothing of use.
  bool answer(const Query& query, Searcher& searcher, PathData& path);
  [[nodiscard]] std::uint64_t hits() const { return hits_.load(std::memory_order_relaxed); }

 private:
  struct Kept {
    Query query;
    Path path;
    mutable std::atomic<std::uint64_t> checked;  // the newest version that it is known to be good for
  };
  std::shared_ptr<const Kept> similar_to(const Query& query, std::uint64_t version);
  bool is_still_good(const std::shared_ptr<const Kept>& kept, Searcher& searcher);

  const std::size_t capacity_;
  std::mutex mutex_;

  std::deque<std::shared_ptr<const Kept>> routes_;  // the newest first
  std::atomic<std::uint64_t> hits_ = 0;
};

}  // namespace overland::detail
