// Reading a field, which builds as much of it as each read needs.
#pragma once
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include <overland/fields.hpp>

#include "runtime/field/field_search.hpp"
#include "runtime/search/budget_meter.hpp"
#include "runtime/world/world_state.hpp"

namespace overland::detail {

// It is large: keep it off the stack. Every reader given must be of the version that it was last turned to.
class FieldState {
 public:
  // `world` may be null for a field that stays on one version.
  FieldState(std::shared_ptr<WorldState> world, VersionPtr version, const FieldOptions& options)
      : world_(std::move(world)), search_(std::move(version), options) {}

  [[nodiscard]] const std::shared_ptr<WorldState>& world() const { return world_; }
  [[nodiscard]] const FieldOptions& options() const { return search_.options(); }
  [[nodiscard]] FieldStats stats() const { return search_.stats(); }
  // Rises whenever the sources are replaced.
  [[nodiscard]] std::uint64_t generation() const { return generation_; }

  void set_sources(std::span<const FieldSource> sources, double range);
  void turn_to(const VersionPtr& version) { search_.turn_to(version); }

  // Returns whether the field is complete.
  bool build(CellReader& cells, BudgetMeter& meter);
  // Nothing if the meter runs out first.
  std::optional<Flow> flow_at(CellReader& cells, Cell cell, BudgetMeter& meter);
  // Fills `way` with the next steps from a reached cell, as many as fit, up to a source or link. Returns how many.
  std::size_t steps_from(CellReader& cells, Cell cell, std::span<Cell> way, Values wanted);
  // Whether a source on the cell starts at no more than this value.
  [[nodiscard]] bool is_source(Cell cell, Ticks value = never) const;
  // Calls `visit(index, cost)` for each reached cell of a rectangle, whose cells are numbered row by row.
  template <class Visit>
  void for_each_reached(CellReader& cells, const Rect& rect, const Visit& visit) {
    if (!within_limits({0, 0, rect.layer})) return;
    const Rect inside = overlap(rect, cells.version().info().bounds);
    const ClusterRange chunks = clusters_over(inside, Level::chunk);
    for (std::int64_t chunk = 0; chunk < chunks.size(); ++chunk) {
      const Rect part = overlap(inside, rect_of(chunks.at(chunk), rect.layer));
      const ChunkField* field = settle_all(cells, part);
      for (std::int32_t y = part.y; field != nullptr && y < part.y + part.height; ++y) {
        const std::int64_t row = (std::int64_t{y} - rect.y) * rect.width - rect.x;
        for (std::int32_t x = part.x; x < part.x + part.width; ++x) {
          const Ticks value = field->at(spot_of(Point{x, y}));
          if (value <= search_.reach()) visit(static_cast<std::size_t>(row + x), cost_of(value));
        }
      }
    }
  }

 private:
  static constexpr double cost_of(Ticks ticks) { return static_cast<double>(ticks) / straight_ticks; }
  std::optional<Ticks> settle(CellReader& cells, Cell cell, BudgetMeter& meter);
  // With the cell itself as `next` where no way leads down.
  Flow way_down(CellReader& cells, const Neighbourhood& around, Cell cell);
  bool cut_off(Cell cell);
  const ChunkField* settle_all(CellReader& cells, const Rect& part);

  std::shared_ptr<WorldState> world_;
  FieldSearch search_;
  std::vector<Cell> sources_;
  std::uint64_t generation_ = 0;
  std::optional<Pathfinder> finder_;
};

}  // namespace overland::detail
