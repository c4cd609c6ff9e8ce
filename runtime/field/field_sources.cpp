// The sources of a field, by chunk.
#include "runtime/field/field_sources.hpp"

#include <cmath>

#include "chunks/base/failure.hpp"

namespace overland::detail {

static_assert(2 * field_cost_limit * straight_ticks < no_way);

std::uint32_t field_ticks(double cost) {
  if (!(cost >= 0 && cost <= field_cost_limit))
    throw Failure(ErrorCode::invalid_argument, "the costs of a field must be from 0 to 40,000,000");
  return static_cast<std::uint32_t>(std::lround(cost * straight_ticks));
}

void FieldSources::assign(std::span<const FieldSource> sources) {
  std::map<Square, std::vector<Source>> by_chunk;
  for (const FieldSource& source : sources) {
    if (!within_limits(source.cell))
      throw Failure(ErrorCode::invalid_argument, "a source of the field is beyond the limits of any world");
    by_chunk[square_of(source.cell)].push_back({spot_of(source.cell), field_ticks(source.cost)});
  }
  by_chunk_ = std::move(by_chunk);
}

std::span<const Source> FieldSources::in(Square chunk) const {
  const auto found = by_chunk_.find(chunk);
  return found != by_chunk_.end() ? found->second : std::span<const Source>();
}

}  // namespace overland::detail
