// Whose turn it is among waiting requests.
#pragma once
#include <cstddef>
#include <cstdint>
#include <set>
#include <utility>

#include <overland/requests.hpp>

namespace overland::detail {

// Turns go by priority and then by age, but every so often by age alone, so that every request is served in the end.
class TurnOrder {
 public:
  [[nodiscard]] std::size_t size() const { return by_age_.size(); }
  [[nodiscard]] bool empty() const { return by_age_.empty(); }
  // There must be one.
  [[nodiscard]] RequestId oldest() const { return *by_age_.begin(); }

  void add(RequestId request, int priority) {
    by_rank_.insert(rank(request, priority));
    by_age_.insert(request);
  }
  void remove(RequestId request, int priority) {
    by_rank_.erase(rank(request, priority));
    by_age_.erase(request);
  }
  [[nodiscard]] std::uint64_t& turns() { return turns_; }
  // Counts a turn, and leaves the request in place. There must be one.
  RequestId next() { return ++turns_ % turns_per_oldest == 0 ? oldest() : by_rank_.begin()->second; }

 private:
  using Rank = std::pair<std::int64_t, RequestId>;
  static constexpr std::uint64_t turns_per_oldest = 8;
  static Rank rank(RequestId request, int priority) { return {-std::int64_t{priority}, request}; }

  std::set<Rank> by_rank_;
  std::set<RequestId> by_age_;
  std::uint64_t turns_ = 0;
};

}  // namespace overland::detail
