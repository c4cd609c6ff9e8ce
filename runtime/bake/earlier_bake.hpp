// What an update can take over from the file that it replaces.
#pragma once
#include <filesystem>
#include <memory>
#include <mutex>
#include <set>
#include <vector>

#include "chunks/format/coverage.hpp"
#include "chunks/format/manifest.hpp"
#include "chunks/storage/archive.hpp"

namespace overland::detail {

// Show it every new terrain page, then take the profiles in turn. Any thread may compare, or ask for a record.
class EarlierBake {
 public:
  // Null if the file is not a world from which anything can be reused.
  static std::unique_ptr<EarlierBake> open(const std::filesystem::path& file, const Manifest& next);
  EarlierBake(const std::filesystem::path& file, const Manifest& next);

  void compare(const PageKey& key, const TerrainPage& page, const Bytes& record);
  void turn_to(ProfileId profile, const Coverage& next);
  // Returns whether the old record of a graph page is still right, and whole.
  bool reuse(const PageKey& key, Bytes& record) const;

 private:
  void mark_stale(Sheet sheet, const Rect& cells, Level top);
  void mark_above(const PageKey& key, Level top);

  const Manifest& next_;
  Archive archive_;
  Manifest manifest_;
  Coverage coverage_;
  std::mutex mutex_;
  std::vector<Rect> changed_;  // at most one for each terrain page
  bool same_rule_ = false;
  std::set<PageKey> stale_;
};

}  // namespace overland::detail
