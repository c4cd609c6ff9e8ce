// Terrains, profiles, threads and progress callbacks, from their C form.
#include "runtime/c/terrain.hpp"

#include <memory>

#include "runtime/c/values.hpp"

namespace overland::detail::c {

template <>
overland_profile defaults() {
  const Profile standard;
  overland_profile profile{};
  profile.size = standard.size;
  profile.wall_distance = standard.wall_distance;
  profile.wall_penalty = standard.wall_penalty;
  return profile;
}

template <>
overland_terrain defaults() {
  overland_terrain terrain{};
  terrain.placement = to_c(Placement{});
  return terrain;
}

template <>
overland_bake_options defaults() {
  return {};
}

namespace {

constexpr std::int32_t thread_limit = 1024;

Profile profile_of(const overland_profile& theirs) {
  Profile profile{.name = &present(theirs.name, "the profile's name"),
                  .size = theirs.size,
                  .wall_distance = theirs.wall_distance,
                  .wall_penalty = static_cast<std::uint8_t>(in_range(theirs.wall_penalty, 0, 255, "wall_penalty")),
                  .shape = static_cast<int>(std::min<std::size_t>(theirs.shape, shape_limit))};
  for (const auto& [kind, cost] : array(theirs.costs, theirs.cost_count, "costs"))
    profile.costs.push_back({kind, cost});
  return profile;
}

auto reader_of_cells(const overland_terrain& terrain) {
  if (terrain.area_count != 1) refuse("cells", "serves a terrain of exactly one area");
  const overland_rect area = terrain.areas[0];
  const std::span<const Kind> cells = grid(area, terrain.cells, terrain.cell_count, "cells");
  return [area, cells](const Rect& rect, std::span<Kind> kinds) {
    const auto width = static_cast<std::size_t>(rect.width);
    for (std::int32_t row = 0; row < rect.height; ++row) {
      const std::int64_t first = (std::int64_t{rect.y} + row - area.y) * area.width + rect.x - area.x;
      std::copy_n(cells.begin() + first, width, kinds.subspan(static_cast<std::size_t>(row) * width).begin());
    }
    return Status{};
  };
}

template <class Value>
auto reader_of_callback(overland_status (*read)(void*, const overland_rect*, Value*), void* context) {
  return [read, context](const Rect& rect, std::span<Value> values) {
    const overland_rect theirs = to_c(rect);
    return callback_status(read(context, &theirs, values.data()), "the terrain's reader");
  };
}

void run_job(void* job) {
  const std::unique_ptr<std::function<void()>> owned(static_cast<std::function<void()>*>(job));
  (*owned)();
}

}  // namespace

Profile read_profile(const overland_profile* theirs) {
  return profile_of(read_options(&present(theirs, "profile"), "profile"));
}

std::vector<Profile> read_profiles(const overland_profile* theirs, std::size_t count) {
  const std::span given = array(theirs, count, "profiles");
  std::vector<Profile> profiles;
  for (std::size_t i = 0; i < count; ++i) profiles.push_back(profile_of(read_options_at(given, i, "a profile")));
  return profiles;
}

std::vector<KindInfo> read_kinds(const overland_kind_info* theirs, std::size_t count) {
  std::vector<KindInfo> kinds;
  for (const overland_kind_info& info : array(theirs, count, "kinds"))
    kinds.push_back({info.kind, info.name != nullptr ? info.name : "", info.cost});
  return kinds;
}

Terrain read_terrain(const overland_terrain* theirs) {
  const overland_terrain given = read_options(&present(theirs, "terrain"), "terrain");
  Terrain terrain;
  terrain.moves = enumerated(given.moves, Moves::eight_cut, "moves");
  terrain.placement = from_c(given.placement);
  read_list(given.areas, given.area_count, "areas", terrain.areas);
  read_list(given.links, given.link_count, "links", terrain.links);
  read_list(given.seams, given.seam_count, "seams", terrain.seams);
  terrain.kinds = read_kinds(given.kinds, given.kind_count);
  terrain.profiles = read_profiles(given.profiles, given.profile_count);

  if (given.cells != nullptr) {
    terrain.read = reader_of_cells(given);
  } else if (given.read != nullptr) {
    terrain.read = reader_of_callback(given.read, given.context);
  } else if (!terrain.areas.empty()) {
    refuse("terrain", "has areas, but neither cells nor a read callback");
  }
  if (given.read_heights != nullptr) terrain.read_heights = reader_of_callback(given.read_heights, given.context);
  if (given.read_walls != nullptr) terrain.read_walls = reader_of_callback(given.read_walls, given.context);
  if (given.read_barred != nullptr) terrain.read_barred = reader_of_callback(given.read_barred, given.context);
  return terrain;
}

Threads read_threads(const overland_threads& theirs) {
  Threads threads{.count = in_range(theirs.count, 0, thread_limit, "the count of threads")};
  if (theirs.submit != nullptr) {
    threads.submit = [theirs](std::function<void()> job) {
      theirs.submit(theirs.context, run_job, new std::function<void()>(std::move(job)));
    };
  }
  return threads;
}

Progress read_progress(const overland_progress* theirs) {
  if (theirs == nullptr || theirs->report == nullptr) return {};
  return [progress = *theirs](std::string_view stage, std::uint64_t done, std::uint64_t total) {
    return progress.report(progress.context, std::string(stage).c_str(), done, total) != 0;
  };
}

BakeOptions read_bake_options(const overland_bake_options* theirs) {
  const overland_bake_options given = read_options(theirs);
  return {
      .threads = read_threads(given.threads), .progress = read_progress(&given.progress), .update = given.update != 0};
}

}  // namespace overland::detail::c

using namespace overland::detail::c;

overland_status overland_profile_init(overland_profile* profile, size_t size) {
  return initialize(__func__, profile, size);
}

overland_status overland_terrain_init(overland_terrain* terrain, size_t size) {
  return initialize(__func__, terrain, size);
}
