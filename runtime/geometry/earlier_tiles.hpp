// What an update can take over from the tiles of the file that it replaces.
#pragma once
#include <filesystem>
#include <optional>

#include <overland/world.hpp>

#include "runtime/geometry/tile.hpp"

namespace overland::detail {

// Of all but the geometry that the tiles of a world depend on.
std::uint64_t hash_of_terms(const BakeTerms& terms, const Rect& bounds);
// Of the geometry that a tile depends on, in whatever order its triangles come.
std::uint64_t hash_of_tile(const GeometryData& geometry, const BakeTerms& terms, const Rect& area, std::uint64_t seed);

// Any thread may call any member.
class EarlierTiles {
 public:
  // It has none if the file is no world.
  explicit EarlierTiles(const std::filesystem::path& file);

  // Nothing if it was baked from other geometry, or cannot be read.
  [[nodiscard]] std::optional<Tile> find(std::uint64_t index, std::uint64_t hash, const Rect& area) const;

 private:
  std::optional<Snapshot> world_;
};

}  // namespace overland::detail
