// Turns a corridor into cells: the best walk through its chunks, wherever that crosses their borders.
#include "hpa/refine/refiner.hpp"

#include <algorithm>

#include "chunks/base/hints.hpp"
#include "hpa/graph/shortcuts.hpp"

namespace overland::detail {
namespace {

// A corridor is cut into equal stretches of at most this many chunks, whatever the number of threads.
constexpr std::size_t stretch_chunks = 128;
// Sweeps count in 32 bits from one base, which more of the dearest links than this could outgrow.
constexpr std::size_t dear_stretch_chunks = 32;
// Stretches meet on the best walk through this many chunks to either side, not at an entrance.
constexpr std::size_t junction_reach = 4;
// Jump Point Search beats the sweeps where chunks have fewer corners than this, on average.
constexpr std::size_t jump_corner_limit = 64;
// Every scan stops at the end of a link, from whichever way it comes.
constexpr std::size_t corners_of_a_link = 8;

}  // namespace

// The least that a cell's length costs by any move among the chunks.
double Refiner::Worker::least_rate(const SearchContext& context, std::span<const Square> chunks,
                                   double least_cost) const {
  double rate = least_cost;
  for (std::size_t index = 0; index < chunks.size(); ++index) {
    for (const Arc& arc : grounds_[index]->arcs) {
      if (!arc.by_link || !context.forward().spreads_out(arc)) continue;
      const double own = rate_of({cell_at(chunks[index], arc.spot()), arc.far, arc.cost}, context.moves);
      if (own < rate && std::ranges::find(chunks, square_of(arc.far)) != chunks.end()) rate = own;
    }
  }
  return rate;
}

Task<bool> Refiner::Worker::search(SearchContext& context, Cell start, const Goals& goals,
                                   std::span<const Square> chunks, std::size_t in_order, Walk& walk) {
  const PagePin pin(context.view);
  grounds_.clear();
  for (const Square chunk : chunks) {
    prefetch(grounds_.emplace_back(&context.chunk(chunk).ground), sizeof(Ground));
    if (context.pause_after_loads) co_await context.spend(0);
  }
  CostRange range;
  std::size_t corners = 0;
  for (const Ground* ground : grounds_) {
    range.include(ground->range);
    corners += ground->corners + corners_of_a_link * std::ranges::count_if(ground->arcs, &Arc::by_link) +
               (ground->closed.empty() || context.moves == Moves::eight ? 0 : jump_corner_limit);
  }
  const bool suits_jumps = range.uniform() && corners < jump_corner_limit * chunks.size();
  if (!suits_jumps && in_order == 0) co_return false;

  const PhaseTimer timer(context, &Trace::refine_micros);
  for (std::size_t index = 0; context.records_cells() && index < chunks.size(); ++index)
    context.trace->corridor.push_back(rect_of(chunks[index]));
  cost_to_go_.aim_at_rate(context.moves, goals,
                          context.view.features().links ? least_rate(context, chunks, range.least) : range.least);
  if (suits_jumps) {
    jumps_.tiles().confine(context, goals);
    for (std::size_t index = 0; index < chunks.size(); ++index) jumps_.tiles().allow(chunks[index], *grounds_[index]);
    co_await jumps_.find(context, start, cost_to_go_, range.least, {}, walk);
  } else {
    sweeps_.reset(goals);
    for (std::size_t index = 0; index < in_order; ++index) sweeps_.follow(chunks[index], *grounds_[index]);
    for (std::size_t index = in_order; index < chunks.size(); ++index) sweeps_.allow(chunks[index], *grounds_[index]);
    co_await sweeps_.find(context, start, cost_to_go_, walk);
  }
  co_return true;
}

Task<bool> Refiner::Worker::refine(SearchContext& context, Cell start, const Goals& goals, Stops stops,
                                   std::span<const Square> alternatives, Walk& walk) {
  chunks_.clear();
  for (const Corridor::Stop& stop : stops) chunks_.push_back(stop.chunk);
  chunks_.insert(chunks_.end(), alternatives.begin(), alternatives.end());
  return search(context, start, goals, chunks_, stops.size(), walk);
}

Task<> Refiner::place_junction(SearchContext& context, Worker& worker, std::size_t stretch) {
  const Stops near = stops_.subspan(first_stop(stretch + 1) - junction_reach, 2 * junction_reach);
  Walk& walk = walks_[stretch];
  worker.junction.assign(near.back().exit);
  co_await worker.refine(context, near.front().exit, worker.junction, near, {}, walk);
  walk.shorten(context.grounds(), walk.steps() / 2);
  junctions_[stretch + 1] = walk.points.back();
}

Task<> Refiner::refine_stretch(SearchContext& context, Worker& worker, std::size_t stretch) {
  const std::size_t first = stretch == 0 ? 0 : first_stop(stretch) - junction_reach;
  const std::size_t end = std::min(stops_.size(), first_stop(stretch + 1) + junction_reach);
  const bool is_last = stretch + 1 == stretches_;
  if (!is_last) worker.junction.assign(junctions_[stretch + 1]);
  const Goals& goals = is_last ? *goals_ : worker.junction;
  co_await worker.refine(context, junctions_[stretch], goals, stops_.subspan(first, end - first), {}, walks_[stretch]);
}

void Refiner::run_in_parallel(SearchContext& context, Job job, std::size_t count) {
  helpers_.resize(std::max(helpers_.size(), context.jobs->width()));
  for (std::unique_ptr<Helper>& helper : helpers_)
    if (!helper) helper = std::make_unique<Helper>();
  context.jobs->for_each(count, [&](std::size_t index, std::size_t slot) {
    Helper& helper = *helpers_[slot];
    const PageLoan loan(helper.context.view, context.view.pages());
    static_cast<SearchTerms&>(helper.context) = context;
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

Task<> Refiner::refine(SearchContext& context, Cell start, const Goals& goals, const Corridor& corridor, Walk& walk) {
  stops_ = corridor.stops;
  const std::size_t most_chunks = corridor.cost < no_way / 4 ? stretch_chunks : dear_stretch_chunks;
  stretches_ = (stops_.size() + most_chunks - 1) / most_chunks;
  if (stretches_ == 1) {
    co_await worker_.refine(context, start, goals, stops_, corridor.alternatives, walk);
    co_return;
  }
  goals_ = &goals;
  junctions_.assign(stretches_, start);
  if (walks_.size() < stretches_) walks_.resize(stretches_);
  co_await run_all(context, &Refiner::place_junction, stretches_ - 1);
  co_await run_all(context, &Refiner::refine_stretch, stretches_);
  walk.restart_at(start);
  for (const Walk& stretch : std::span(walks_).first(stretches_)) walk.append(stretch);
}

}  // namespace overland::detail
