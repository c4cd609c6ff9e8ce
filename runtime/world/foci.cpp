// The cache favours the areas, so pages that edits put there later are kept as well.
#include "runtime/world/foci.hpp"

#include <string>
#include <utility>

#include "chunks/base/failure.hpp"
#include "chunks/pages/page_cells.hpp"
#include "runtime/version/version_parts.hpp"

namespace overland::detail {
namespace {

constexpr std::size_t focus_page_limit = std::size_t{1} << 20;
// A focus is judged before its pages are read, by what such pages usually take.
constexpr std::uint64_t usual_graph_bytes = 32 << 10;
constexpr std::uint64_t terrain_bytes = sizeof(Page) + page_cells;

// A quarter of the budget is left for searches elsewhere.
void check_room(const Version& version, const std::vector<Rect>& areas) {
  const std::size_t budget = version.parts().shared->cache.budget();
  if (budget == 0) return;
  const WorldInfo& info = version.info();
  std::vector<Rect> inside;
  for (const Rect& area : areas)
    if (!overlap(area, info.bounds).empty()) inside.push_back(overlap(area, info.bounds));
  const std::uint64_t needed =
      Coverage(inside).count(Level::page) *
      (terrain_bytes + (info.has_heights ? page_cells * sizeof(float) : 0) + info.profiles.size() * usual_graph_bytes);
  if (needed > budget / 4 * 3) {
    throw Failure(ErrorCode::over_budget, "the foci would take about " + std::to_string(needed) +
                                              " bytes, more than three quarters of the memory budget of " +
                                              std::to_string(budget));
  }
}

void prefetch(const Version& version, const Rect& area, const std::weak_ptr<const Rect>& wanted) {
  const auto load = [&](const PageKey& key) {
    Fetch fetch;
    if (!wanted.expired()) static_cast<void>(guarded<Result<PagePtr>>([&] { return version.fetch(key, fetch); }));
  };
  const WorldInfo& info = version.info();
  for (std::size_t profile = 0; profile < info.profiles.size(); ++profile) {
    const Sheet sheet = sheet_of(static_cast<ProfileId>(profile), area.layer);
    const bool has_arcs = version.features().arcs();
    load(root_key(sheet));
    if (has_arcs) load(connections_key(sheet.profile, root_column));
    for (auto level = static_cast<Level>(info.levels - 1); level >= Level::page; level = below(level))
      for_each_square(area, level, [&](ClusterCoord cluster, const Rect&) {
        load(cluster_key(sheet, cluster));
        if (has_arcs) load(connections_key(sheet.profile, cluster));
      });
    for_each_square(area, Level::page, [&](ClusterCoord page, const Rect&) { load(chunks_key(sheet, page)); });
  }
  for_each_square(area, Level::page, [&](ClusterCoord page, const Rect&) {
    load(terrain_key(area.layer, page));
    load(link_ends_key(area.layer, page));
  });
}

std::vector<Rect> rects_of(const auto& areas) {
  std::vector<Rect> rects;
  for (const auto& [focus, area] : areas) rects.push_back(*area);
  return rects;
}

}  // namespace

FocusId Foci::add(const VersionPtr& version, const Rect& area) {
  check_rect(area);
  std::unique_lock lock(mutex_);
  const auto focus = static_cast<FocusId>(++last_id_);
  place(version, focus, area, lock);
  return focus;
}

void Foci::move(const VersionPtr& version, FocusId focus, const Rect& area) {
  check_rect(area);
  std::unique_lock lock(mutex_);
  const Rect& before = area_of(focus);
  if (before.layer != area.layer || clusters_over(before, Level::page) != clusters_over(area, Level::page))
    place(version, focus, area, lock);
}

void Foci::remove(const VersionPtr& version, FocusId focus) {
  const std::lock_guard lock(mutex_);
  static_cast<void>(area_of(focus));
  Areas areas = areas_;
  areas.erase(focus);
  adopt(*version, std::move(areas));
}

void Foci::close() {
  const std::lock_guard lock(mutex_);
  areas_.clear();
}

const Rect& Foci::area_of(FocusId focus) const {
  const auto found = areas_.find(focus);
  if (found == areas_.end())
    throw Failure(ErrorCode::invalid_argument,
                  "there is no focus " + std::to_string(static_cast<std::uint64_t>(focus)));
  return *found->second;
}

void Foci::adopt(const Version& version, Areas areas) {
  version.parts().shared->cache.favour(rects_of(areas));
  areas_ = std::move(areas);
}

void Foci::place(const VersionPtr& version, FocusId focus, const Rect& area, std::unique_lock<std::mutex>& lock) {
  const Rect inside = overlap(area, version->info().bounds);
  Areas areas = areas_;
  const std::weak_ptr<const Rect> wanted = areas[focus] = std::make_shared<const Rect>(area);
  check_room(*version, rects_of(areas));
  check_count(static_cast<std::size_t>(clusters_over(inside, Level::page).size()), focus_page_limit,
              "pages in a focus");
  adopt(*version, std::move(areas));
  lock.unlock();
  version->launch([version, inside, wanted] { prefetch(*version, inside, wanted); });
}

}  // namespace overland::detail
