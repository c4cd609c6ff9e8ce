// Turns a corridor into cells: the best walk through its chunks, wherever that crosses their borders.
#include "hpa/refine/refiner.hpp"

#include <algorithm>

#include "hpa/search/shorten.hpp"

namespace overland::detail {
namespace {

// A corridor is cut into equal stretches of at most this many chunks, whatever the number of threads.
constexpr std::size_t stretch_chunks = 128;
// Stretches meet on the best walk through this many chunks to either side, not at an entrance.
constexpr std::size_t junction_reach = 4;
// Jump Point Search beats the sweeps where chunks have fewer corners than this, on average.
constexpr std::size_t jump_corner_limit = 64;

}  // namespace

Task<> load_chunks(SearchContext& context, Sheet sheet, std::span<const ChunkCoord> chunks) {
  for (const ChunkCoord chunk : chunks) {
    context.view.chunk(sheet, chunk);
    co_await context.spend(0);
  }
}

bool Refiner::Worker::suits_jumps(SearchContext& context, Sheet sheet, std::span<const ChunkCoord> chunks) {
  grounds_.clear();
  range_ = {};
  std::size_t corners = 0;
  for (const ChunkCoord chunk : chunks) grounds_.push_back(&context.view.chunk(sheet, chunk).ground);
  for (const Ground* ground : grounds_) {
    range_.include(ground->range);
    corners += ground->corners;
  }
  if (!range_.uniform() || corners >= jump_corner_limit * chunks.size()) return false;
  jumps_.confine();
  for (std::size_t i = 0; i < chunks.size(); ++i) jumps_.allow(chunks[i], *grounds_[i]);
  return true;
}

Task<> Refiner::Worker::refine(SearchContext& context, Leg leg, Stops stops, std::span<const ChunkCoord> alternatives,
                               Walk& walk) {
  chunks_.clear();
  for (const Corridor::Stop& stop : stops) chunks_.push_back(stop.chunk);
  chunks_.insert(chunks_.end(), alternatives.begin(), alternatives.end());
  if (context.pause_after_loads) co_await load_chunks(context, leg.sheet, chunks_);
  if (suits_jumps(context, leg.sheet, chunks_)) {
    co_await jump(context, leg, walk);
  } else {
    sweeps_.reset();
    for (std::size_t i = 0; i < stops.size(); ++i) sweeps_.follow(chunks_[i], *grounds_[i]);
    for (std::size_t i = stops.size(); i < chunks_.size(); ++i) sweeps_.allow(chunks_[i], *grounds_[i]);
    co_await sweeps_.find(context, leg, walk);
  }
  context.view.relieve();
}

Task<> Refiner::place_junction(SearchContext& context, Worker& worker, std::size_t stretch) {
  const Stops near = stops_.subspan(first_stop(stretch + 1) - junction_reach, 2 * junction_reach);
  Walk& walk = walks_[stretch];
  const Leg leg{sheet_, near.front().exit, near.back().exit};
  co_await worker.refine(context, leg, near, {}, walk);
  shorten(context.view, sheet_, walk, walk.steps() / 2);
  junctions_[stretch + 1] = walk.points.back();
}

Task<> Refiner::refine_stretch(SearchContext& context, Worker& worker, std::size_t stretch) {
  const std::size_t first = stretch == 0 ? 0 : first_stop(stretch) - junction_reach;
  const std::size_t end = std::min(stops_.size(), first_stop(stretch + 1) + junction_reach);
  const Leg leg{sheet_, junctions_[stretch], junctions_[stretch + 1]};
  co_await worker.refine(context, leg, stops_.subspan(first, end - first), {}, walks_[stretch]);
}

void Refiner::run_in_parallel(SearchContext& context, Job job, std::size_t count) {
  helpers_.resize(std::max(helpers_.size(), context.jobs->width()));
  for (std::unique_ptr<Helper>& helper : helpers_)
    if (!helper) helper = std::make_unique<Helper>();
  context.jobs->for_each(count, [&](std::size_t index, std::size_t slot) {
    Helper& helper = *helpers_[slot];
    const PageLoan loan(helper.context.view, context.view.pages());
    helper.context.moves = context.moves;
    (this->*job)(helper.context, helper.worker, index).finish();
  });
}

Task<> Refiner::run_all(SearchContext& context, Job job, std::size_t count) {
  // Under a budget, whether a query fits must not depend on how its threads happen to overlap.
  const bool parallel = context.jobs != nullptr && context.jobs->width() > 1 && context.trace == nullptr &&
                        context.view.fetching().wait && !context.view.pages().budgeted();
  if (parallel) {
    run_in_parallel(context, job, count);
    co_return;
  }
  for (std::size_t index = 0; index < count; ++index) co_await (this->*job)(context, worker_, index);
}

Task<> Refiner::refine(SearchContext& context, Leg leg, const Corridor& corridor, Walk& walk) {
  stops_ = corridor.stops;
  stretches_ = (stops_.size() + stretch_chunks - 1) / stretch_chunks;
  if (stretches_ == 1) {
    co_await worker_.refine(context, leg, stops_, corridor.alternatives, walk);
    co_return;
  }
  sheet_ = leg.sheet;
  junctions_.assign(stretches_ + 1, leg.goal);
  junctions_.front() = leg.start;
  if (walks_.size() < stretches_) walks_.resize(stretches_);
  co_await run_all(context, &Refiner::place_junction, stretches_ - 1);
  co_await run_all(context, &Refiner::refine_stretch, stretches_);
  walk.clear();
  for (const Walk& stretch : std::span(walks_).first(stretches_)) walk.append(stretch);
}

}  // namespace overland::detail
