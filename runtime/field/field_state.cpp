// Reading a field, which builds as much of it as each read needs.
#include "runtime/field/field_state.hpp"

#include <algorithm>

#include "chunks/base/failure.hpp"
#include "runtime/version/access.hpp"

namespace overland::detail {
namespace {

constexpr std::uint64_t work_per_chunk = 64;
// A field of no more than this range is as quick to complete as to ask whether a cell is cut off.
constexpr std::uint32_t short_reach = 64 * straight_ticks;

}  // namespace

void FieldState::set_sources(std::span<const FieldSource> sources, double range) {
  search_.restart(sources, range);
  sources_.clear();
  for (const FieldSource& source : sources) sources_.push_back(source.cell);
  ++generation_;
}

bool FieldState::build(CellReader& cells, BudgetMeter& meter) {
  while (!search_.complete() && !meter.used_up()) {
    search_.advance(cells);
    meter.spend(work_per_chunk);
  }
  return search_.complete();
}

bool FieldState::cut_off(Cell cell) {
  if (search_.reach() <= short_reach) return false;
  const auto snapshot = Access::make<Snapshot>(search_.version());
  if (!finder_) finder_.emplace(snapshot);
  finder_->attach(snapshot);
  return std::ranges::none_of(sources_, [&](Cell source) {
    const auto [from, to] = options().outward ? std::pair{source, cell} : std::pair{cell, source};
    return require(finder_->reachable(from, to, options().walker));
  });
}

// The final value of a passable cell, which is `never` if it is not reached.
std::optional<Ticks> FieldState::settle(CellReader& cells, Cell cell, BudgetMeter& meter) {
  for (bool first = true;; first = false) {
    const ChunkField* field = search_.values(cells, square_of(cell));
    const Ticks value = field != nullptr ? field->at(spot_of(point_of(cell))) : never;
    const std::uint32_t final_below = search_.final_below();
    if (value < final_below || final_below == no_way) return value <= search_.reach() ? value : never;
    if (meter.used_up()) return std::nullopt;
    meter.spend(work_per_chunk);
    if (first && value == never && cut_off(cell)) return never;
    search_.advance(cells);
  }
}

bool FieldState::is_source(Cell cell, Ticks value) const {
  const Spot spot = spot_of(point_of(cell));
  return std::ranges::any_of(search_.sources().in(square_of(cell)),
                             [&](const Source& source) { return source.spot == spot && source.ticks <= value; });
}

std::optional<Flow> FieldState::flow_at(CellReader& cells, Cell cell, BudgetMeter& meter) {
  if (!within_limits(cell) || !cells.grounds(options().walker.profile).open(cell)) return Flow{.next = cell};
  const std::optional<Ticks> value = settle(cells, cell, meter);
  if (!value) return std::nullopt;
  if (*value == never) return Flow{.next = cell};

  if (is_source(cell, *value)) return Flow{.reached = true, .cost = cost_of(*value), .next = cell};
  const PagePin pin(cells.view());
  return way_down(cells, *search_.around(cells, square_of(cell), Values::sound), cell);
}

Flow FieldState::way_down(CellReader& cells, const Neighbourhood& around, Cell cell) {
  const auto [ground, field] = around.at(0, 0);
  const Ticks value = field->at(spot_of(cell));
  if (const Descent descent = downhill(around, cells.moves(), spot_of(cell), {}))
    return {true, cost_of(value), moved(cell, descent.step)};
  for (const Arc& arc : ground->arcs_at(spot_of(cell)))
    if (search_.value_by(arc, square_of(cell), *field) <= value)
      return {true, cost_of(value), arc.far, arc.link, arc.tag};
  return {true, cost_of(value), cell};
}

std::size_t FieldState::steps_from(CellReader& cells, Cell at, std::span<Cell> way, Values wanted) {
  const PagePin pin(cells.view());
  std::optional<Neighbourhood> around;
  for (std::size_t count = 0; count < way.size(); ++count) {
    if (!around) around = search_.around(cells, square_of(at), wanted);
    if (!around || around->at(0, 0).field->at(spot_of(at)) > search_.reach()) return count;
    const Flow flow = way_down(cells, *around, at);
    if (flow.next == at || flow.link != LinkId::none) return count;
    if (square_of(flow.next) != square_of(at)) around.reset();
    way[count] = at = flow.next;
  }
  return way.size();
}

// The values of the one chunk that `part` lies in, final for all of `part`; null if it has none.
const ChunkField* FieldState::settle_all(CellReader& cells, const Rect& part) {
  const Square place = square_of(Cell{part.x, part.y, part.layer});
  const auto ground = [&]() -> const Ground& { return cells.view().chunk(options().walker.profile, place).ground; };
  if (search_.complete()) return search_.values(cells, place);
  BitGrid left = ground().rows;
  BudgetMeter unlimited;
  for (std::int32_t y = part.y; y < part.y + part.height && !search_.complete(); ++y) {
    for (std::int32_t x = part.x; x < part.x + part.width; ++x) {
      const Spot spot = spot_of(Point{x, y});
      if (!has(left, spot) || settle(cells, {x, y, part.layer}, unlimited) != never || search_.complete()) continue;
      const BitGrid pocket = flood(ground(), spot);
      for (int row = 0; row < chunk_side; ++row) left[row] &= ~pocket[row];
    }
  }
  return search_.values(cells, place);
}

}  // namespace overland::detail
