// The record that holds all of a save but its marks.
#pragma once
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "chunks/format/binary.hpp"
#include "runtime/version/links.hpp"
#include "runtime/version/obstacles.hpp"

namespace overland::detail {

inline constexpr std::size_t marked_page_limit = std::size_t{1} << 22;

// A baked link that was switched, removed, or moved to other layers. Its ends find it again in a world that has been
// patched.
struct BakedLinkChange {
  LinkId id = LinkId::none;
  Link link;
  bool removed = false;
};

struct SaveManifest {
  std::uint64_t fingerprint = 0;
  std::string world_name;
  std::uint64_t next_obstacle = 1;
  std::uint64_t next_link = 1;
  std::vector<std::string> baked_profiles;  // their names
  std::vector<Profile> added_profiles;
  std::vector<BakedLinkChange> baked_links;
  LinkList added_links;
  std::vector<std::pair<ObstacleId, Obstacle>> obstacles;  // by rising handle
  std::vector<PageKey> marked_pages;                       // terrain keys, in order
};

void write_save_manifest(Writer& out, const SaveManifest& save, std::uint32_t format);
// Throws a Failure unless it is one that a world could have saved.
SaveManifest read_save_manifest(Reader& in, std::uint32_t format);

}  // namespace overland::detail
