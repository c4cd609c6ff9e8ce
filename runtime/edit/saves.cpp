// Loading changes only what differs, so a rollback costs about as much as the commits that it undoes.
#include "runtime/edit/saves.hpp"

#include <algorithm>
#include <map>
#include <tuple>

#include "chunks/base/failure.hpp"
#include "chunks/format/page_codec.hpp"
#include "chunks/pages/page_cells.hpp"
#include "runtime/edit/save_manifest.hpp"

namespace overland::detail {
namespace {

std::string name_of(const WorldShared& world) {
  return world.file.empty() ? "a world with no file" : text_of(world.file.filename()).substr(0, name_limit);
}

SaveManifest manifest_of(const VersionParts& parts) {
  const Manifest& baked = parts.shared->manifest;
  SaveManifest save;
  save.fingerprint = baked.fingerprint;
  save.world_name = name_of(*parts.shared);
  save.next_obstacle = parts.next_obstacle;
  save.next_link = parts.next_link;
  for (const Profile& profile : baked.profiles) save.baked_profiles.push_back(profile.name);
  save.added_profiles.assign(parts.info->profiles.begin() + std::ssize(baked.profiles), parts.info->profiles.end());

  const LinkTable& links = *parts.links.table();
  for (std::size_t index = 0; index < baked.links.size(); ++index) {
    const auto id = static_cast<LinkId>(index + 1);
    const Link* link = find_link(links, id);
    if (link == nullptr || *link != baked.links[index])
      save.baked_links.push_back({id, link != nullptr ? *link : baked.links[index], link == nullptr});
  }
  std::ranges::copy_if(links, std::back_inserter(save.added_links),
                       [](const auto& entry) { return static_cast<std::uint64_t>(entry.first) >= first_added_link; });

  parts.obstacles.for_each([&](ObstacleId id, const Obstacle& obstacle) { save.obstacles.emplace_back(id, obstacle); });
  for (const PageKey& marks : parts.marks.replaced_keys()) save.marked_pages.push_back(marked_key(marks));
  return save;
}

// The baked profiles, then those of the save that a patch has not baked in since.
std::vector<Profile> profiles_after(const SaveManifest& save, const Manifest& baked) {
  std::vector<Profile> profiles = baked.profiles;
  for (const Profile& profile : save.added_profiles)
    if (std::ranges::count(baked.profiles, profile.name, &Profile::name) == 0) profiles.push_back(profile);
  return profiles;
}

// A patch may have moved profiles to other numbers. One that the save never knew is treated as the last number was.
void renumber_profiles(SaveManifest& save, const std::vector<Profile>& profiles) {
  std::vector<std::string> names = save.baked_profiles;
  for (const Profile& profile : save.added_profiles) names.push_back(profile.name);
  if (std::ranges::equal(names, profiles, {}, {}, &Profile::name)) return;
  std::array<std::size_t, profile_limit> sources{};
  for (std::size_t now = 0; now < sources.size(); ++now) {
    const auto known = now < profiles.size() ? std::ranges::find(names, profiles[now].name) : names.end();
    const auto before = static_cast<std::size_t>(known - names.begin());
    sources[now] = known != names.end() && before < sources.size() ? before : sources.size() - 1;
  }
  for (auto& [id, link] : save.added_links) {
    const std::uint64_t before = std::exchange(link.profiles, 0);
    for (std::size_t now = 0; now < sources.size(); ++now) link.profiles |= (before >> sources[now] & 1) << now;
  }
}

auto ends_of(const Link& link) {
  return std::tuple(link.from.x, link.from.y, link.from.layer, link.to.x, link.to.y, link.to.layer);
}

LinkTable links_after(const SaveManifest& save, const Manifest& baked) {
  LinkTable table = baked_links(baked.links);
  std::multimap<decltype(ends_of({})), LinkId> by_ends;
  std::map<LinkId, const BakedLinkChange*> changes;
  for (const BakedLinkChange& change : save.baked_links) {
    const Link* same = find_link(table, change.id);
    if (same != nullptr && ends_of(*same) == ends_of(change.link) && changes.emplace(change.id, &change).second)
      continue;
    if (by_ends.empty())
      for (const auto& [id, link] : table) by_ends.emplace(ends_of(link), id);
    const auto [first, end] = by_ends.equal_range(ends_of(change.link));
    if (first != end) changes.emplace(first->second, &change);
  }
  LinkChanges links(std::move(table));
  for (const auto& [id, change] : changes) {
    links.enable(id, change->link.enabled);
    if (change->removed) links.remove(id);
  }
  for (const auto& [id, link] : save.added_links) links.add(id, link);
  return std::move(links).finish();
}

void load_obstacles(SaveManifest& save, Transaction& transaction) {
  const Obstacles before = transaction.parts().obstacles;
  before.for_each([&](ObstacleId id, const Obstacle& obstacle) {
    const auto kept = std::ranges::lower_bound(save.obstacles, id, {}, &std::pair<ObstacleId, Obstacle>::first);
    if (kept == save.obstacles.end() || kept->first != id || kept->second != obstacle) transaction.remove_obstacle(id);
  });
  for (auto& [id, obstacle] : save.obstacles)
    if (transaction.parts().obstacles.find(id) == nullptr) transaction.add_obstacle(id, std::move(obstacle));
}

void load_marks(const Archive& archive, const SaveManifest& save, Transaction& transaction) {
  for (const PageKey& marks : transaction.parts().marks.replaced_keys())
    if (!std::ranges::binary_search(save.marked_pages, marked_key(marks)))
      transaction.replace_marks(marked_key(marks), nullptr);
  for (const PageKey& key : save.marked_pages) {
    PagePtr marks = archive.page(marks_key(key));
    const Rect cells = rect_of(key);
    if (std::max(std::abs(cells.x), std::abs(cells.y)) > coordinate_limit - page_side)
      check_rect(extent_of(key, terrain_in(marks)));
    transaction.replace_marks(key, std::move(marks));
  }
}

}  // namespace

void write_save(const Version& version, RecordFile& file) {
  const SaveManifest save = manifest_of(version.parts());
  const RecordCodec codec;
  file.write(manifest_name, seal_manifest(codec, [&](Writer& out) { write_save_manifest(out, save); }));
  for (const PageKey& key : save.marked_pages) {
    Fetch fetch;
    file.write(name_of(marks_key(key)), seal_page(codec, marks_key(key), *version.fetch(marks_key(key), fetch)));
  }
}

void load_save(const Archive& archive, const LoadOptions& options, Transaction& transaction, Repairer& repairer) {
  SaveManifest save;
  archive.read_manifest([&](Reader& in) { save = read_save_manifest(in); });
  VersionParts& parts = transaction.parts();
  const Manifest& baked = parts.shared->manifest;
  if (save.fingerprint != baked.fingerprint && !options.replay) {
    const std::string own_name = name_of(*parts.shared);
    throw Failure(ErrorCode::wrong_world, archive.origin() + ": it belongs to another world (" + save.world_name +
                                              (save.world_name == own_name ? ", with other contents" : "") +
                                              "), not to this one (" + own_name + ")");
  }
  const std::vector<Profile> profiles = profiles_after(save, baked);
  const auto first_other = std::ranges::mismatch(profiles, parts.info->profiles).in1;
  transaction.keep_first_profiles(static_cast<std::size_t>(first_other - profiles.begin()));
  renumber_profiles(save, profiles);

  parts.next_obstacle = std::max(parts.next_obstacle, save.next_obstacle);
  parts.next_link = std::max(parts.next_link, save.next_link);
  parts.links.replace(links_after(save, baked), parts.number);
  load_obstacles(save, transaction);
  load_marks(archive, save, transaction);
  transaction.settle(repairer);
  std::for_each(first_other, profiles.end(), [&](const Profile& profile) { transaction.add_profile(profile, {}); });
}

}  // namespace overland::detail
