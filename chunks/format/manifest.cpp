// Making, checking and storing a manifest.
#include "chunks/format/manifest.hpp"

#include <algorithm>

#include "chunks/base/failure.hpp"
#include "chunks/format/page_codec.hpp"

namespace overland::detail {
namespace {

constexpr std::string_view default_profile_name = "default";

void check(const Manifest& manifest, std::span<const Link> links) {
  check_count(manifest.areas.size(), area_limit, "areas");
  check_count(std::max<std::uint64_t>(links.size(), manifest.link_count), link_limit, "links");
  std::ranges::for_each(manifest.areas, check_rect);
  std::ranges::for_each(manifest.link_areas, check_rect);
  std::ranges::for_each(links, check_link);
  if (manifest.moves > Moves::eight_cut) throw Failure(ErrorCode::invalid_argument, "the move rule is unknown");
  check_placement(manifest.placement);
  check_kinds(manifest.kinds);
  check_profiles(manifest.profiles, manifest.kinds);
}

// All that tells one world from another, its cells aside.
void identity_layout(auto& archive, auto& manifest, auto& links) {
  auto& placement = manifest.placement;
  archive(manifest.moves, manifest.has_heights, placement.origin.x, placement.origin.y, placement.cell_size,
          placement.y_up);
  archive.list(manifest.kinds, kind_count, [](auto& same, auto& kind) {
    same(kind.kind, kind.cost);
    same.text(kind.name, name_limit);
  });
  archive.list(manifest.profiles, profile_limit, profile_layout);
  archive.list(links, link_limit, link_layout);
}

void manifest_layout(auto& archive, auto& manifest, std::uint32_t format) {
  archive(manifest.graph, manifest.fingerprint);
  archive.list(manifest.areas, area_limit, rect_layout);
  identity_layout(archive, manifest, manifest.links);
  if (format < 2) return;
  archive(manifest.features.walls, manifest.features.seams, manifest.link_count);
  archive.list(manifest.link_areas, area_limit + 2 * link_limit, rect_layout);
}

}  // namespace

Manifest manifest_of(const Terrain& terrain) {
  Manifest manifest{.areas = terrain.areas,
                    .moves = terrain.moves,
                    .has_heights = static_cast<bool>(terrain.read_heights),
                    .placement = terrain.placement,
                    .kinds = terrain.kinds,
                    .profiles = terrain.profiles,
                    .links = {},
                    .features = {.seams = !terrain.seams.empty()},
                    .link_areas = {}};
  std::vector<Profile>& profiles = manifest.profiles;
  const auto declared = std::ranges::find(profiles, default_profile_name, &Profile::name);
  if (declared == profiles.end()) {
    profiles.insert(profiles.begin(), Profile{.name = std::string(default_profile_name)});
  } else {
    std::rotate(profiles.begin(), declared, declared + 1);
  }
  check(manifest, terrain.links);
  check_count(terrain.seams.size(), seam_limit, "seams");
  std::ranges::for_each(terrain.seams, check_seam);
  std::erase_if(manifest.areas, [](const Rect& area) { return area.empty(); });
  if (!manifest.areas.empty() && !terrain.read)
    throw Failure(ErrorCode::invalid_argument, "the terrain has areas but no function to read them");
  return manifest;
}

std::uint64_t fingerprint_share(const PageKey& key, const TerrainPage& page) {
  Writer out;
  out.array(std::span(page.kinds));
  if (!page.present.all()) out.text(page.present.to_string(), page_cells);
  out.array(std::span(page.heights));
  out.array(std::span(page.walls));
  for (const SeamHalf& half : page.seams) out(half.cell, half.side, half.layer);
  return hash_bytes(out.bytes(), hash_text(name_of(key)));
}

void sign(Manifest& manifest, const std::vector<Link>& links, std::uint64_t terrain_shares) {
  Writer out;
  identity_layout(out, std::as_const(manifest), links);
  manifest.fingerprint = hash_bytes(out.bytes(), terrain_shares);
}

void write_manifest(Writer& out, const Manifest& manifest) { manifest_layout(out, manifest, manifest.format()); }

Manifest read_manifest(Reader& in, std::uint32_t format) {
  Manifest manifest;
  manifest_layout(in, manifest, format);
  check(manifest, manifest.links);
  manifest.features.links = manifest.link_count > 0;
  expect(format < 2 || manifest.links.empty(), "its links are in two places");
  expect(std::ranges::none_of(manifest.link_areas, &Rect::empty), "an area of links is empty");
  expect(!manifest.profiles.empty(), "it has no profile");
  expect(std::ranges::none_of(manifest.areas, &Rect::empty), "an area is empty");
  return manifest;
}

}  // namespace overland::detail
