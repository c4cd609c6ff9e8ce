// The C API's overlays.
#include "runtime/c/objects.hpp"
#include "runtime/c/values.hpp"

using namespace overland;
using namespace overland::detail;
using namespace overland::detail::c;

template <>
overland_zone c::defaults() {
  return {};
}

namespace {

Zone zone_of(const overland_zone* theirs) {
  const overland_zone given = read_options(&present(theirs, "zone"), "zone");
  return {.box = from_c(given.box),
          .centre = from_c(given.centre),
          .radius = given.radius,
          .layer = given.layer,
          .solid = given.solid != nullptr ? std::optional(from_c(*given.solid)) : std::nullopt,
          .extra = static_cast<std::uint8_t>(in_range(given.extra, 0, 255, "extra")),
          .blocked = given.blocked != 0,
          .extras = array(given.extras, given.extra_count, "extras")};
}

}  // namespace

overland_status overland_zone_init(overland_zone* zone, size_t size) { return initialize(__func__, zone, size); }

overland_status overland_overlay_create(const overland_world* world, uint64_t barred_profiles,
                                        overland_overlay** overlay) {
  return call(__func__, [&] {
    auto& made = output(overlay);
    made = make_handle<overland_overlay>(require(Overlay::create(*shared(world), {~barred_profiles})));
  });
}

overland_status overland_overlay_add(overland_overlay* overlay, const overland_zone* zone, uint64_t* number) {
  return call(__func__, [&] {
    const auto open = shared(overlay);
    uint64_t& added = present(number, "number");
    added = static_cast<uint64_t>(require(open->add(zone_of(zone))));
  });
}

overland_status overland_overlay_change(overland_overlay* overlay, uint64_t number, const overland_zone* to) {
  return call(__func__, [&] { require(shared(overlay)->change(ZoneId{number}, zone_of(to))); });
}

overland_status overland_overlay_remove(overland_overlay* overlay, uint64_t number) {
  return call(__func__, [&] { require(shared(overlay)->remove(ZoneId{number})); });
}

overland_status overland_overlay_clear(overland_overlay* overlay) {
  return call(__func__, [&] { require(shared(overlay)->clear()); });
}

overland_status overland_overlay_update(overland_overlay* overlay, overland_budget budget, int32_t* done) {
  return call(__func__, [&] {
    const auto open = shared(overlay);
    int32_t& is_done = present(done, "done");
    is_done = require(open->update(from_c(budget)));
  });
}

overland_status overland_overlay_snapshot(const overland_overlay* overlay, overland_snapshot** snapshot) {
  return call(__func__, [&] {
    auto& made = output(snapshot);
    made = make_handle<overland_snapshot>(shared(overlay)->snapshot());
  });
}
