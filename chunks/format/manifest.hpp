// The record that says what a baked world is, and so which pages it must have.
#pragma once
#include <cstdint>
#include <string_view>
#include <vector>

#include <overland/terrain.hpp>

#include "chunks/format/binary.hpp"
#include "chunks/format/limits.hpp"
#include "chunks/pages/pages.hpp"

namespace overland::detail {

inline constexpr std::string_view manifest_name = "manifest";

struct Manifest {
  std::uint32_t graph = graph_version;
  std::uint64_t fingerprint = 0;  // the same for the same world, however it was baked
  std::vector<Rect> areas;        // none is empty
  Moves moves = Moves::eight;
  bool has_heights = false;
  Placement placement;
  std::vector<KindInfo> kinds;
  std::vector<Profile> profiles;  // the default one first
  std::vector<Link> links;
};

// Throws a Failure if the terrain is not one that can be baked. The fingerprint is left to `sign`.
Manifest manifest_of(const Terrain& terrain);
// A page's share of the fingerprint. Shares are added, in any order.
std::uint64_t fingerprint_share(const PageKey& key, const TerrainPage& page);
void sign(Manifest& manifest, std::uint64_t terrain_shares);

// From after the format number. Reading makes the checks of `manifest_of`.
void write_manifest(Writer& out, const Manifest& manifest);
Manifest read_manifest(Reader& in);

// Layouts that saves use too. Each takes a Writer or a Reader.
inline constexpr auto rect_layout = [](auto& archive, auto& rect) {
  archive(rect.x, rect.y, rect.width, rect.height, rect.layer);
};
inline constexpr auto link_layout = [](auto& archive, auto& link) {
  archive(link.from.x, link.from.y, link.from.layer, link.to.x, link.to.y, link.to.layer, link.cost, link.two_way,
          link.enabled, link.profiles, link.groups, link.tag);
};
inline constexpr auto profile_layout = [](auto& archive, auto& profile) {
  archive.text(profile.name, name_limit);
  archive(profile.size, profile.wall_distance, profile.wall_penalty);
  archive.list(profile.costs, kind_count, [](auto& same, auto& cost) { same(cost.kind, cost.cost); });
};

}  // namespace overland::detail
