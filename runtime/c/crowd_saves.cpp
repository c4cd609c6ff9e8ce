// The C API's saving and restoring of crowds.
#include "runtime/c/agents.hpp"
#include "runtime/c/objects.hpp"
#include "runtime/c/values.hpp"

using namespace overland;
using namespace overland::detail;
using namespace overland::detail::c;

template <>
overland_crowd_references c::defaults() {
  return {};
}

namespace {

// Holds what the handles name, for the length of a call.
class LeasedReferences {
 public:
  explicit LeasedReferences(const overland_crowd_references* theirs) {
    const overland_crowd_references given = read_options(theirs, "references");
    for (const overland_field* field : array(given.fields, given.field_count, "fields"))
      fields_.push_back(&*field_leases_.emplace_back(field));
    for (const overland_overlay* overlay : array(given.overlays, given.overlay_count, "overlays"))
      overlays_.push_back(&*overlay_leases_.emplace_back(overlay));
  }

  [[nodiscard]] CrowdReferences operator*() const { return {fields_, overlays_}; }

 private:
  std::vector<Lease<overland_field, Use::alone>> field_leases_;
  std::vector<Lease<overland_overlay, Use::shared>> overlay_leases_;
  std::vector<const Field*> fields_;
  std::vector<const Overlay*> overlays_;
};

}  // namespace

overland_status overland_crowd_references_init(overland_crowd_references* references, size_t size) {
  return initialize(__func__, references, size);
}

overland_status overland_crowd_save(overland_crowd* crowd, const overland_crowd_references* references, uint8_t* bytes,
                                    size_t capacity, size_t* count) {
  return call(__func__, [&] {
    write_list(require(alone(crowd)->crowd.save(*LeasedReferences(references))), bytes, capacity, count,
               [](std::byte value) { return std::to_integer<uint8_t>(value); });
  });
}

overland_status overland_crowd_restore(const overland_world* world, const uint8_t* bytes, size_t count,
                                       const overland_crowd_references* references, overland_crowd** crowd) {
  return call(__func__, [&] {
    auto& made = output(crowd);
    const auto open = shared(world);
    made = make_handle<overland_crowd>(
        require(Crowd::restore(*open, std::as_bytes(array(bytes, count, "bytes")), *LeasedReferences(references))));
  });
}
