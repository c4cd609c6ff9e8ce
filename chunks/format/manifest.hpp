// The record that says what a baked world is, and so which pages it must have.
#pragma once
#include <cstdint>
#include <string_view>
#include <vector>

#include <algorithm>
#include <optional>
#include <overland/terrain.hpp>

#include "chunks/format/arc_codec.hpp"
#include "chunks/format/binary.hpp"
#include "chunks/format/limits.hpp"
#include "chunks/pages/pages.hpp"

namespace overland::detail {

inline constexpr std::string_view manifest_name = "manifest";

// Format 1 knows only the first.
inline bool any_has_a_shape(const std::vector<Profile>& profiles) {
  return std::ranges::any_of(profiles, [](const Profile& profile) { return profile.shape != 0; });
}

struct Manifest {
  std::uint32_t graph = graph_version;
  std::uint64_t fingerprint = 0;  // the same for the same world, however it was baked
  std::vector<Rect> areas;        // none is empty
  Moves moves = Moves::eight;
  bool has_heights = false;
  Placement placement;
  std::vector<KindInfo> kinds;
  std::vector<Profile> profiles;  // the default one first
  std::vector<Link> links;        // only in format 1, which has no pages of them

  // Format 2 adds these.
  Features features;
  std::uint64_t link_count = 0;
  std::vector<Rect> link_areas;  // where there are pages of link ends
  bool has_barred = false;
  std::optional<GeometrySettings> geometry{};
  std::vector<std::uint64_t> tile_hashes{};

  // The oldest that can hold the world.
  [[nodiscard]] std::uint32_t format() const {
    return features.edges() || link_count > 0 || has_barred || geometry || any_has_a_shape(profiles) ? 2 : 1;
  }
};

// Throws a Failure if the terrain is not one that can be baked. Whether it has walls, where its links end, and the
// fingerprint are left to fill in.
Manifest manifest_of(const Terrain& terrain);
// A page's share of the fingerprint. Shares are added, in any order.
std::uint64_t fingerprint_share(const PageKey& key, const TerrainPage& page);
void sign(Manifest& manifest, const std::vector<Link>& links, std::uint64_t terrain_shares);

// From after the format number. Reading makes the checks of `manifest_of`.
void write_manifest(Writer& out, const Manifest& manifest);
Manifest read_manifest(Reader& in, std::uint32_t format);

// Layouts that saves use too. Each takes a Writer or a Reader.
inline constexpr auto rect_layout = [](auto& archive, auto& rect) {
  archive(rect.x, rect.y, rect.width, rect.height, rect.layer);
};
inline constexpr auto profile_layout = [](auto& archive, auto& profile) {
  archive.text(profile.name, name_limit);
  archive(profile.size, profile.wall_distance, profile.wall_penalty);
  archive.list(profile.costs, kind_count, [](auto& same, auto& cost) { same(cost.kind, cost.cost); });
};

}  // namespace overland::detail
