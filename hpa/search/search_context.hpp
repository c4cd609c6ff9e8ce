// What every part of one running query shares.
#pragma once
#include <chrono>
#include <coroutine>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <vector>

#include <overland/query.hpp>

#include "chunks/base/failure.hpp"
#include "chunks/base/job_pool.hpp"
#include "chunks/grid/steps.hpp"
#include "chunks/pages/page_view.hpp"
#include "hpa/search/task.hpp"

namespace overland::detail {

// Awaited where a search may stop for this frame.
struct Pause {
  bool due = false;
  [[nodiscard]] bool await_ready() const { return !due; }
  void await_suspend(std::coroutine_handle<> /*search*/) const {}
  void await_resume() const {}
};

struct SearchContext : FramePool {
  static constexpr std::int64_t unlimited_work = std::numeric_limits<std::int64_t>::max();

  PageView view;
  Moves moves = Moves::eight;
  std::size_t scratch_limit = std::numeric_limits<std::size_t>::max();
  const JobPool* jobs = nullptr;  // set only if the query may spread over threads, which a sliced one may not
  Trace* trace = nullptr;
  // In units of about one expanded cell. Whoever drives a sliced search tops it up before each resume.
  std::int64_t work_left = unlimited_work;
  // Set for a slice that is measured by the clock: reading a page, which costs no work units, then ends it too.
  bool pause_after_loads = false;
  std::uint64_t loads_seen = 0;

  [[nodiscard]] bool exhausted() {
    return work_left <= 0 || (pause_after_loads && view.fetching().pages_loaded != loads_seen);
  }
  // co_await context.spend(n): counts the work, and pauses if the slice is over.
  [[nodiscard]] Pause spend(std::int64_t work) {
    work_left -= work;
    return {exhausted()};
  }
  [[nodiscard]] bool records_cells() const { return trace != nullptr && trace->record_cells; }
  void count_expanded(std::uint64_t nodes) const {
    if (trace != nullptr) trace->nodes_expanded += nodes;
  }
  void check_scratch(std::size_t bytes) const {
    if (bytes > scratch_limit) throw Failure(ErrorCode::over_budget, "the search needs more than the scratch limit");
  }
};

// Adds the time of its own life to one phase of the trace, if there is a trace.
class PhaseTimer {
 public:
  PhaseTimer(const SearchContext& context, double Trace::*phase)
      : micros_(context.trace != nullptr ? &(context.trace->*phase) : nullptr) {
    if (micros_ != nullptr) start_ = std::chrono::steady_clock::now();
  }
  PhaseTimer(const PhaseTimer&) = delete;
  PhaseTimer& operator=(const PhaseTimer&) = delete;
  ~PhaseTimer() {
    if (micros_ == nullptr) return;
    *micros_ += std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start_).count();
  }

 private:
  double* micros_;
  std::chrono::steady_clock::time_point start_;
};

}  // namespace overland::detail
