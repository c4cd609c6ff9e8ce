// What goes into a bake, from its C form.
#pragma once
#include <overland/bake.hpp>

#include "runtime/c/call.hpp"

namespace overland::detail::c {

template <>
overland_profile defaults();

Profile read_profile(const overland_profile* theirs);
// The result reads the caller's cells and calls the caller's functions.
Terrain read_terrain(const overland_terrain* theirs);
Threads read_threads(const overland_threads& theirs);
Progress read_progress(const overland_progress* theirs);

}  // namespace overland::detail::c
