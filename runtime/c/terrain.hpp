// What goes into a bake, from its C form.
#pragma once
#include <overland/bake.hpp>
#include <overland/world.hpp>

#include "runtime/c/call.hpp"

namespace overland::detail::c {

template <>
overland_profile defaults();
template <>
overland_bake_options defaults();

Profile read_profile(const overland_profile* theirs);
std::vector<Profile> read_profiles(const overland_profile* theirs, std::size_t count);
std::vector<KindInfo> read_kinds(const overland_kind_info* theirs, std::size_t count);
// The result reads the caller's cells and calls the caller's functions.
Terrain read_terrain(const overland_terrain* theirs);
Threads read_threads(const overland_threads& theirs);
Progress read_progress(const overland_progress* theirs);
BakeOptions read_bake_options(const overland_bake_options* theirs);
WorldOptions read_world_options(const overland_world_options* theirs);

}  // namespace overland::detail::c
