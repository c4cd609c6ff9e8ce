// What an update can take over from the file that it replaces.
#pragma once
#include <filesystem>
#include <memory>
#include <mutex>
#include <set>
#include <utility>
#include <vector>

#include "chunks/format/coverage.hpp"
#include "chunks/format/manifest.hpp"
#include "chunks/storage/archive.hpp"
#include "chunks/terrain/cost_rule.hpp"

namespace overland::detail {

// Show it every new terrain page, then take the profiles in turn. Any thread may compare, or ask for a record.
class EarlierBake {
 public:
  // Null if the file is not a world from which anything can be reused.
  static std::unique_ptr<EarlierBake> open(const std::filesystem::path& file, const Manifest& next,
                                           const std::vector<Link>& links);
  EarlierBake(const std::filesystem::path& file, const Manifest& next);

  void compare(const PageKey& key, const TerrainPage& page, const Bytes& record);
  void turn_to(ProfileId profile, const Coverage& next);
  // Returns whether the old record of a graph page is still right, and whole.
  bool reuse(const PageKey& key, Bytes& record) const;

 private:
  void note_links(const std::vector<Link>& links);
  [[nodiscard]] Square place_of(Square square) const;
  [[nodiscard]] std::set<Square> pages_near_changes(const CostRule& rule, const Coverage& next) const;
  void add_linked(std::set<Square>& squares, Level level) const;

  const Manifest& next_;
  Archive archive_;
  Manifest manifest_;
  Coverage coverage_;
  std::mutex mutex_;
  std::vector<Rect> changed_;                   // at most one for each terrain page
  std::set<std::pair<Square, Square>> linked_;  // the pages at the ends of each link, before or after
  std::set<Square> relinked_;                   // those of the links that differ
  bool same_rule_ = false;
  std::set<Square> stale_chunks_;  // by page
  std::set<Square> stale_clusters_;
};

}  // namespace overland::detail
