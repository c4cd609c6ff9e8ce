// What every part of one running query shares.
#pragma once
#include <algorithm>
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
#include "chunks/terrain/moves.hpp"
#include "hpa/search/task.hpp"

namespace overland::detail {

// Awaited where a search may stop for this frame.
struct Pause {
  bool due = false;
  [[nodiscard]] bool await_ready() const { return !due; }
  void await_suspend(std::coroutine_handle<> /*search*/) const {}
  void await_resume() const {}
};

// Who is walking, and in what world.
struct SearchTerms {
  Moves moves = Moves::eight;
  Rect bounds;
  int layers = 0;
  ProfileId profile = ProfileId::standard;
  std::uint32_t barred_links = 0;
  std::size_t scratch_limit = std::numeric_limits<std::size_t>::max();
};

struct SearchContext : FramePool, SearchTerms {
  static constexpr std::int64_t unlimited_work = std::numeric_limits<std::int64_t>::max();

  PageView view;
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
  [[nodiscard]] Sheet sheet(std::int32_t layer) const { return sheet_of(profile, layer); }
  [[nodiscard]] Grounds grounds() { return {view, profile, moves}; }
  [[nodiscard]] const Chunk& chunk(Square square) { return view.chunk(profile, square); }
  [[nodiscard]] ArcFilter forward() const { return {barred_links, false}; }
  [[nodiscard]] ArcFilter backward() const { return {barred_links, true}; }
  [[nodiscard]] bool in_bounds(Cell cell) const {
    return cell.layer >= 0 && cell.layer < layers && bounds.contains({cell.x, cell.y, bounds.layer});
  }
  [[nodiscard]] bool passable(Cell cell) { return in_bounds(cell) && grounds().open(cell); }
  // Whether any arc ends on a layer.
  [[nodiscard]] bool has_arcs(std::int32_t layer) {
    return view.features().arcs() && std::ranges::binary_search(view.connections(profile, root_column).layers, layer);
  }
  // Of every cell that a path from this layer might enter.
  [[nodiscard]] CostRange costs_from(std::int32_t layer) {
    return has_arcs(layer) ? view.connections(profile, root_column).range : view.root(sheet(layer)).range;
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
