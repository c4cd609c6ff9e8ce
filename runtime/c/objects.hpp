// What stands behind the handles that several parts of the C API take.
#pragma once
#include <overland/edits.hpp>
#include <overland/overlay.hpp>
#include <overland/path.hpp>
#include <overland/snapshot.hpp>
#include <overland/world.hpp>

#include "runtime/c/handles.hpp"

namespace overland::detail::c {

template <>
struct Traits<overland_world> {
  using Object = World;
  static constexpr char name[] = "overland_world";
};

template <>
struct Traits<overland_overlay> {
  using Object = Overlay;
  static constexpr char name[] = "overland_overlay";
};

template <>
struct Traits<overland_snapshot> {
  using Object = Snapshot;
  static constexpr char name[] = "overland_snapshot";
};

template <>
struct Traits<overland_edits> {
  using Object = Edits;
  static constexpr char name[] = "overland_edits";
};

template <>
struct Traits<overland_path> {
  using Object = Path;
  static constexpr char name[] = "overland_path";
};

}  // namespace overland::detail::c
