// The sources of a field, by chunk.
#include "runtime/field/field_sources.hpp"

#include <algorithm>
#include <cmath>

#include "chunks/base/failure.hpp"

namespace overland::detail {

static_assert(2 * field_cost_limit * straight_ticks < no_way);

std::uint32_t field_ticks(double cost) {
  if (!(cost >= 0 && cost <= field_cost_limit))
    throw Failure(ErrorCode::invalid_argument, "the costs of a field must be from 0 to 40,000,000");
  return static_cast<std::uint32_t>(std::lround(cost * straight_ticks));
}

FieldSources::FieldSources(std::span<const FieldSource> sources) {
  for (const FieldSource& source : sources) {
    if (!within_limits(source.cell))
      throw Failure(ErrorCode::invalid_argument, "a source of the field is beyond the limits of any world");
    by_chunk_[square_of(source.cell)].push_back({spot_of(source.cell), field_ticks(source.cost)});
  }
}

std::vector<Square> FieldSources::differences(const FieldSources& other) const {
  const auto same = [](const Source& a, const Source& b) { return a.spot == b.spot && a.ticks == b.ticks; };
  std::vector<Square> chunks;
  for (const auto& [chunk, sources] : by_chunk_)
    if (!std::ranges::equal(sources, other.in(chunk), same)) chunks.push_back(chunk);
  for (const auto& [chunk, sources] : other.by_chunk_)
    if (!by_chunk_.contains(chunk)) chunks.push_back(chunk);
  std::ranges::sort(chunks);
  return chunks;
}

std::span<const Source> FieldSources::in(Square chunk) const {
  const auto found = by_chunk_.find(chunk);
  return found != by_chunk_.end() ? found->second : std::span<const Source>();
}

}  // namespace overland::detail
