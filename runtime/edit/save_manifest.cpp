// The layout of a save's manifest, and the checks that reading one makes.
#include "runtime/edit/save_manifest.hpp"

#include <algorithm>

#include "chunks/format/manifest.hpp"

namespace overland::detail {
namespace {

// Far from wrapping around, however many handles are given out later.
constexpr std::uint64_t handle_limit = std::uint64_t{1} << 62;

void save_layout(auto& archive, auto& save, std::uint32_t format) {
  archive(save.fingerprint, save.next_obstacle, save.next_link);
  archive.text(save.world_name, name_limit);
  archive.list(save.baked_profiles, profile_limit, [](auto& same, auto& name) { same.text(name, name_limit); });
  archive.list(save.added_profiles, profile_limit, profile_layout);
  archive.list(save.baked_links, link_limit, [](auto& same, auto& change) {
    same(change.id, change.removed);
    link_layout(same, change.link);
  });
  archive.list(save.added_links, link_limit, [](auto& same, auto& entry) {
    same(entry.first);
    link_layout(same, entry.second);
  });
  archive.list(save.obstacles, obstacle_limit, [](auto& same, auto& entry) {
    auto& obstacle = entry.second;
    same(entry.first, obstacle.shape, obstacle.kind, obstacle.radius);
    rect_layout(same, obstacle.box);
    same.list(obstacle.points, corner_limit, [](auto& again, auto& point) { again(point.x, point.y); });
    if (obstacle.shape != Obstacle::Shape::solid) return;
    auto& solid = obstacle.solid;
    same(solid.base.x, solid.base.y, solid.base.height, solid.height, solid.half_size.x, solid.half_size.y,
         solid.radius, solid.facing.x, solid.facing.y, solid.kind);
  });
  archive.list(save.marked_pages, marked_page_limit,
               [](auto& same, auto& key) { same(key.sheet.layer, key.x, key.y); });
  if (format < 2) return;
  for (auto& profile : save.added_profiles) archive(profile.shape);
}

void check_handles(const auto& entries, std::uint64_t first, std::uint64_t next) {
  for (const auto& entry : entries) {
    expect(static_cast<std::uint64_t>(entry.first) >= first && static_cast<std::uint64_t>(entry.first) < next,
           "its handles are out of order");
    first = static_cast<std::uint64_t>(entry.first) + 1;
  }
  expect(first <= next && next <= handle_limit, "its count of handles is impossible");
}

}  // namespace

void write_save_manifest(Writer& out, const SaveManifest& save, std::uint32_t format) {
  check_count(save.marked_pages.size(), marked_page_limit, "edited pages in a save");
  save_layout(out, save, format);
}

SaveManifest read_save_manifest(Reader& in, std::uint32_t format) {
  SaveManifest save;
  save_layout(in, save, format);
  check_handles(save.obstacles, 1, save.next_obstacle);
  check_handles(save.added_links, first_added_link, save.next_link);
  check_profiles(save.added_profiles, {});
  for (const auto& [id, link] : save.added_links) check_link(link);
  for (const BakedLinkChange& change : save.baked_links) check_link(change.link);
  std::size_t placings = 0;
  for (const auto& [id, obstacle] : save.obstacles)
    placings += static_cast<std::size_t>(clusters_over(extent_of(obstacle), Level::page).size());
  expect(placings <= obstacle_limit, "its obstacles are beyond the limit");

  const ClusterRange plane = clusters_over(
      {-coordinate_limit, -coordinate_limit, 2 * coordinate_limit + 1, 2 * coordinate_limit + 1}, Level::page);
  const auto on_plane = [&](const PageKey& key) {
    return std::max(key.x, key.y) < plane.first.x + plane.width && std::min(key.x, key.y) >= plane.first.x;
  };
  expect(std::ranges::all_of(save.marked_pages, on_plane), "a page is out of range");
  expect(std::ranges::adjacent_find(save.marked_pages, std::greater_equal()) == save.marked_pages.end(),
         "its pages are out of order");
  return save;
}

}  // namespace overland::detail
