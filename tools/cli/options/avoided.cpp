// Rectangles that one query should avoid.
#include "tools/cli/options/avoided.hpp"

#include <algorithm>

#include "runtime/inspect/inspect.hpp"
#include "tools/cli/options/values.hpp"

namespace overland::tools {

Zone parse_avoided(std::string_view text) {
  if (const auto commas = std::ranges::count(text, ','); commas < 4 || commas > 5)
    refuse("avoid: " + in_quotes(text) + " is not X,Y,W,H,EXTRA or X,Y,W,H,blocked");
  const std::string_view effect = text.substr(text.rfind(',') + 1);
  Zone zone{.box = parse_rect(text.substr(0, text.rfind(','))), .blocked = same_ignoring_case(effect, "blocked")};
  if (!zone.blocked) zone.extra = static_cast<std::uint8_t>(std::min(parse_number<int>(effect, 0), 255));
  return zone;
}

Snapshot with_avoided(const World& world, std::span<const Zone> zones, ProfileId profile) {
  if (zones.empty()) return world.snapshot();
  Overlay overlay =
      detail::require(Overlay::create(world, {.profiles = std::uint64_t{1} << static_cast<int>(profile)}));
  for (const Zone& zone : zones) detail::require(overlay.add(zone));
  detail::require(overlay.update());
  return overlay.snapshot();
}

}  // namespace overland::tools
