// Which pages a list of areas calls for.
#pragma once
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "chunks/pages/pages.hpp"

namespace overland::detail {

// Its memory follows the number of areas, not their size.
class Coverage {
 public:
  // Throws a Failure if the areas are too many or too large. None may be empty. A world with arcs has pages of
  // connections too.
  explicit Coverage(std::span<const Rect> areas, bool arcs = false);

  [[nodiscard]] const Rect& bounds() const { return bounds_; }
  [[nodiscard]] int layers() const { return layers_; }
  [[nodiscard]] Level top() const { return top_; }

  // Whether a bake of the areas has a page here. The key's profile is ignored.
  [[nodiscard]] bool has(const PageKey& key) const;
  // The clusters of a level that overlap an area, over all layers.
  [[nodiscard]] std::uint64_t count(Level level) const;

  using KeyVisitor = std::function<void(const PageKey&)>;
  // The pages of one type, level and profile, as `like` has them: by layer, then row by row.
  void for_each(const PageKey& like, const KeyVisitor& visit) const;
  // Only those of the rectangle's layer that overlap it.
  void for_each_in(const Rect& rect, const PageKey& like, const KeyVisitor& visit) const;
  // A key like those of each stage of a profile's graph, in the order in which they can be built.
  [[nodiscard]] std::vector<PageKey> graph_stages(ProfileId profile) const;
  // The pages of one profile's graph.
  [[nodiscard]] std::uint64_t graph_pages() const;

 private:
  // Clusters from `first` up to, but not including, `end`.
  struct Run {
    std::int32_t first = 0;
    std::int32_t end = 0;
    friend auto operator<=>(const Run&, const Run&) = default;
  };
  // Rows that cover the same columns.
  struct Band {
    Run rows;
    std::vector<Run> columns;
  };
  using Bands = std::vector<Band>;

  static Bands bands_of(std::vector<ClusterRange> ranges, std::uint64_t& work_left);
  [[nodiscard]] const Bands& bands(Level level, int layer) const;

  [[nodiscard]] bool has_on_layer(const PageKey& key, int layer) const;

  bool arcs_;
  Rect bounds_;
  int layers_ = 0;
  Level top_ = Level::page;
  std::vector<Bands> bands_;  // by level, then by layer
};

}  // namespace overland::detail
