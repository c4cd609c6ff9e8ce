// The likely cause is whatever took the most.
#include "runtime/geometry/warnings.hpp"

#include <algorithm>
#include <utility>

namespace overland::detail {

std::vector<std::string> warnings_of(const ColumnCensus& census, const BakeTerms& terms) {
  constexpr std::uint64_t least_walkable_percent = 10;
  constexpr std::uint64_t most_buried_percent = 60;
  if (census.covered == 0) return {"nothing is walkable: no geometry lies within the bounds"};

  std::vector<std::string> warnings;
  const std::uint64_t narrow = census.covered - census.upside_down - census.steep - census.barred_kind;
  const std::pair<std::uint64_t, const char*> cause = std::max<std::pair<std::uint64_t, const char*>>(
      {{census.upside_down, "most faces look down; check that floors face upward"},
       {census.steep, "most faces are too steep; check the up axis and the slope"},
       {census.barred_kind, "most floors are of a blocked kind; check the materials"},
       {narrow, "most floors are too narrow or too small for it; check the units, the radius and the cell size"}},
      [](const auto& one, const auto& other) { return one.first < other.first; });
  for (std::size_t shape = 0; shape < terms.settings.shapes.size(); ++shape) {
    const std::uint64_t percent = 100 * census.walkable[shape] / census.covered;
    if (percent >= least_walkable_percent) continue;
    warnings.push_back("agent \"" + terms.settings.shapes[shape].name + "\" can walk on " +
                       (census.walkable[shape] == 0 ? "none"
                        : percent == 0              ? "under 1%"
                                                    : "only " + std::to_string(percent) + "%") +
                       " of the area with geometry: " + cause.second);
  }
  if (100 * census.buried > most_buried_percent * census.covered)
    warnings.emplace_back(
        "most floors are inside a closed solid, and were left out; check for a sky box or a trigger among the meshes");
  return warnings;
}

}  // namespace overland::detail
