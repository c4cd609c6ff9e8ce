// The cache favours the areas, so pages that edits put there later are kept as well.
#include "runtime/world/foci.hpp"

#include <string>
#include <tuple>
#include <utility>

#include "chunks/base/failure.hpp"
#include "chunks/pages/page_cells.hpp"
#include "chunks/terrain/placement.hpp"
#include "runtime/version/version_parts.hpp"

namespace overland::detail {
namespace {

constexpr std::size_t focus_page_limit = std::size_t{1} << 20;
// A focus is judged before its pages are read, by what such pages usually take.
constexpr std::uint64_t usual_graph_bytes = 32 << 10;
constexpr std::uint64_t terrain_bytes = sizeof(Page) + page_cells;

// Where heights are planes.
constexpr std::uint64_t usual_patch_bytes = 4 << 10;

bool exists(const VersionParts& parts, const PageKey& key) {
  const Rect* reshaped = parts.reshaped.find(key);
  return reshaped != nullptr ? !reshaped->empty() : parts.terrain.base_pages().coverage().has(key);
}

std::uint64_t pages_under(const Version& version, const std::vector<Focus>& foci) {
  const WorldInfo& info = version.info();
  std::vector<Rect> inside;
  for (const auto& [cells, every_layer] : foci) {
    Rect part = overlap(cells, info.bounds);
    for (part.layer = 0; part.layer < info.layers && !part.empty(); ++part.layer)
      if (every_layer || part.layer == cells.layer) inside.push_back(part);
  }
  std::uint64_t pages = 0;
  Coverage(inside).for_each(terrain_key(0, {}),
                            [&](const PageKey& key) { pages += exists(version.parts(), key) ? 1 : 0; });
  return pages;
}

// A quarter of the budget is left for searches elsewhere.
void check_room(const Version& version, const std::vector<Focus>& foci) {
  const std::size_t budget = version.parts().shared->cache.budget();
  if (budget == 0) return;
  const WorldInfo& info = version.info();
  const std::uint64_t height_bytes = info.geometry      ? usual_patch_bytes
                                     : info.has_heights ? page_cells * sizeof(float)
                                                        : 0;
  const std::uint64_t needed =
      pages_under(version, foci) * (terrain_bytes + height_bytes + info.profiles.size() * usual_graph_bytes);
  if (needed > budget / 4 * 3) {
    throw Failure(ErrorCode::over_budget, "the foci would take about " + std::to_string(needed) +
                                              " bytes, more than three quarters of the memory budget of " +
                                              std::to_string(budget));
  }
}

void prefetch(const Version& version, const Rect& area, const std::weak_ptr<const Focus>& wanted) {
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

}  // namespace

Focus focus_around(const Version& version, Position centre, double radius) {
  if (!(radius >= 0)) throw Failure(ErrorCode::invalid_argument, "the radius of a focus must be 0 or more");
  return {cells_under(version.info().placement,
                      {{centre.x - radius, centre.y - radius}, {centre.x + radius, centre.y + radius}}),
          true};
}

FocusId Foci::add(const VersionPtr& version, const Focus& area) {
  check_rect(area.cells);
  std::unique_lock lock(mutex_);
  const auto focus = static_cast<FocusId>(++last_id_);
  place(version, focus, area, lock);
  return focus;
}

void Foci::move(const VersionPtr& version, FocusId focus, const Focus& area) {
  check_rect(area.cells);
  std::unique_lock lock(mutex_);
  const auto pages_of = [](const Focus& each) {
    return std::tuple(clusters_over(each.cells, Level::page), each.cells.layer, each.every_layer_must_fit);
  };
  if (pages_of(area_of(focus)) != pages_of(area)) place(version, focus, area, lock);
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

const Focus& Foci::area_of(FocusId focus) const {
  const auto found = areas_.find(focus);
  if (found == areas_.end())
    throw Failure(ErrorCode::invalid_argument,
                  "there is no focus " + std::to_string(static_cast<std::uint64_t>(focus)));
  return *found->second;
}

void Foci::adopt(const Version& version, Areas areas) {
  std::vector<Rect> rects;
  for (const auto& [focus, area] : areas) rects.push_back(area->cells);
  version.parts().shared->cache.favour(std::move(rects));
  areas_ = std::move(areas);
}

void Foci::place(const VersionPtr& version, FocusId focus, const Focus& area, std::unique_lock<std::mutex>& lock) {
  const Rect inside = overlap(area.cells, version->info().bounds);
  const auto pages = static_cast<std::size_t>(clusters_over(inside, Level::page).size());
  if (pages > focus_page_limit && version->budgeted())
    throw Failure(ErrorCode::over_budget, "the focus is far larger than the memory budget");
  check_count(pages, focus_page_limit, "pages in a focus");
  Areas areas = areas_;
  const std::weak_ptr<const Focus> wanted = areas[focus] = std::make_shared<const Focus>(area);
  std::vector<Focus> all;
  for (const auto& [id, each] : areas) all.push_back(*each);
  check_room(*version, all);
  adopt(*version, std::move(areas));
  lock.unlock();
  version->launch([version, inside, wanted] {
    Rect floor = inside;
    for (floor.layer = 0; floor.layer < version->info().layers; ++floor.layer)
      if (floor.layer != inside.layer) prefetch(*version, floor, wanted);
    prefetch(*version, inside, wanted);
  });
}

}  // namespace overland::detail
