// The public face of fields.
#include <overland/fields.hpp>

#include <algorithm>
#include <cmath>
#include <string>

#include "chunks/failure.hpp"
#include "runtime/access.hpp"
#include "runtime/agents/field_state.hpp"

namespace overland {

using namespace detail;
using namespace detail::agents;

namespace {

// Calls `body(cells)` on the newest version of the field's world.
template <class Outcome, class Body>
Outcome on_newest(FieldState& field, const Body& body) {
  return guarded<Outcome>([&] {
    const VersionPtr version = field.world()->newest();
    field.turn_to(version);
    CellReader cells(*version);
    return body(cells);
  });
}

void check_buffer(const Rect& rect, std::size_t size) {
  const std::int64_t cells = std::int64_t{rect.width} * rect.height;
  if (rect.width < 0 || rect.height < 0 || static_cast<std::uint64_t>(cells) != size) {
    throw Failure(ErrorCode::invalid_argument, "a rectangle of " + std::to_string(rect.width) + " by " +
                                                   std::to_string(rect.height) + " cells does not match a buffer of " +
                                                   std::to_string(size));
  }
}

// The part of `rect` that an influence can reach. Every step costs at least 1, but a link may lead anywhere.
Rect part_in_range(const Rect& rect, const Influence& source, const Version& version) {
  if (!version.links()->empty()) return rect;
  if (source.cell.layer != rect.layer) return {};
  const auto reach = static_cast<std::int32_t>(source.range) + 1;
  return overlap(rect, {source.cell.x - reach, source.cell.y - reach, 2 * reach + 1, 2 * reach + 1});
}

}  // namespace

Field::Field(std::shared_ptr<FieldState> state) : state_(std::move(state)) {}
Field::Field(Field&& other) noexcept = default;
Field& Field::operator=(Field&& other) noexcept = default;
Field::~Field() = default;

Result<Field> Field::create(const World& world, std::span<const FieldSource> sources, const FieldOptions& options) {
  return guarded<Result<Field>>([&] {
    const std::shared_ptr<WorldState>& live = Access::state(world);
    auto state = std::make_shared<FieldState>(live, live->newest(), options);
    state->set_sources(sources, options.range);
    return Field(std::move(state));
  });
}

Status Field::set_sources(std::span<const FieldSource> sources) {
  return guarded<Status>([&] {
    state_->set_sources(sources, state_->options().range);
    return Status{};
  });
}

Result<Flow> Field::at(Cell cell) {
  return on_newest<Result<Flow>>(*state_, [&](CellReader& cells) {
    Allowance unlimited;
    return *state_->flow_at(cells, cell, unlimited);
  });
}

Status Field::read_costs(const Rect& rect, std::span<float> costs) {
  return on_newest<Status>(*state_, [&](CellReader& cells) {
    check_buffer(rect, costs.size());
    state_->read_costs(cells, rect, costs);
    return Status{};
  });
}

Result<bool> Field::build(const Budget& budget) {
  Allowance allowance(budget);
  return on_newest<Result<bool>>(*state_, [&](CellReader& cells) { return state_->build(cells, allowance); });
}

FieldStats Field::stats() const { return state_->stats(); }

Status read_influence(const Snapshot& snapshot, std::span<const Influence> sources, const Rect& rect,
                      std::span<float> values, const Walker& walker) {
  return guarded<Status>([&] {
    check_buffer(rect, values.size());
    for (const Influence& source : sources) {
      if (!within_limits(source.cell) || !std::isfinite(source.strength) ||
          !(source.range > 0 && source.range <= field_cost_limit))
        throw Failure(
            ErrorCode::invalid_argument,
            "an influence needs a cell within limits, a finite strength and a range above 0, up to 40,000,000");
    }
    const VersionPtr& version = Access::version(snapshot);
    const auto field = std::make_unique<FieldState>(nullptr, version, FieldOptions{.walker = walker, .outward = true});
    CellReader cells(*version);
    std::vector<float> costs;
    std::ranges::fill(values, 0.0F);
    for (const Influence& source : sources) {
      const Rect part = part_in_range(rect, source, *version);
      if (part.empty()) continue;
      const FieldSource origin{source.cell};
      field->set_sources({&origin, 1}, source.range);
      costs.resize(static_cast<std::size_t>(part.width) * part.height);
      field->read_costs(cells, part, costs);
      const float* cost = costs.data();
      for (std::int32_t y = 0; y < part.height; ++y) {
        float* row = &values[static_cast<std::size_t>(part.y - rect.y + y) * rect.width + (part.x - rect.x)];
        for (std::int32_t x = 0; x < part.width; ++x, ++cost)
          if (*cost < source.range) row[x] += static_cast<float>(source.strength * (1 - *cost / source.range));
      }
    }
    return Status{};
  });
}

}  // namespace overland
