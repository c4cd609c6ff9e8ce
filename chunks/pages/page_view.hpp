// One thread's hold on the pages that it is working with.
#pragma once
#include <cstdint>
#include <vector>

#include "chunks/base/flat_map.hpp"
#include "chunks/pages/page_set.hpp"

namespace overland::detail {

// References that it gives are good until `release`, `relieve`, `trim` or `bind`. Absent pages read as blank ones.
class PageView {
 public:
  PageView() = default;
  explicit PageView(const PageSet& pages) : pages_(&pages) {}

  // Lets go of everything and turns to these pages, which the caller keeps alive.
  void bind(const PageSet& pages);
  void release();
  // Releases if memory is budgeted. Call it wherever no reference is held.
  void relieve() {
    if (!held_.empty() && pages_->budgeted()) release();
  }

  // The same, once more than a few pages are held: for loops that would otherwise fetch the same ones again and again.
  void trim() {
    if (held_.size() > few_pages) relieve();
  }

  [[nodiscard]] const PageSet& pages() const { return *pages_; }
  // While this stays the same, so do the pages, and whatever was copied from them is still good.
  [[nodiscard]] std::uint64_t releases() const { return releases_; }
  [[nodiscard]] Fetch& fetching() { return fetch_; }

  const TerrainPage& terrain(std::int32_t layer, ClusterCoord page) {
    return get<TerrainPage>(terrain_key(layer, page));
  }
  const ChunkPage& chunks(Sheet sheet, ClusterCoord page) { return get<ChunkPage>(chunks_key(sheet, page)); }
  const ClusterPage& cluster(Sheet sheet, ClusterCoord cluster) {
    return get<ClusterPage>(cluster_key(sheet, cluster));
  }
  const RootPage& root(Sheet sheet) { return get<RootPage>(root_key(sheet)); }

  const Chunk& chunk(Sheet sheet, ChunkCoord chunk) {
    return chunks(sheet, parent_of(as_cluster(chunk))).chunks[index_in_parent(as_cluster(chunk))];
  }
  const EntranceGraph& graph(Sheet sheet, ClusterCoord square) {
    return square.level == Level::chunk ? chunk(sheet, as_chunk(square)).graph : cluster(sheet, square).graph;
  }
  // 0 if blocked.
  std::uint8_t cost(Sheet sheet, Point point) { return chunk(sheet, chunk_of(point)).ground.cost(spot_of(point)); }

 private:
  static constexpr std::size_t few_pages = 12;

  template <class Type>
  const Type& get(const PageKey& key) {
    if (last_ == nullptr || key != last_key_) {
      const Page* const* known = index_.find(key);
      last_ = known != nullptr ? *known : &hold(key);
      last_key_ = key;
    }
    return *std::get_if<Type>(last_);
  }
  const Page& hold(const PageKey& key);

  const PageSet* pages_ = nullptr;
  Fetch fetch_;
  std::uint64_t releases_ = 0;
  PageKey last_key_;
  const Page* last_ = nullptr;
  FlatMap<PageKey, const Page*, PageKeyHash> index_;
  std::vector<PagePtr> held_;
};

// Binds a view for the length of a scope.
class PageLoan {
 public:
  PageLoan(PageView& view, const PageSet& pages) : view_(view) { view.bind(pages); }
  PageLoan(const PageLoan&) = delete;
  PageLoan& operator=(const PageLoan&) = delete;
  ~PageLoan() { view_.release(); }

 private:
  PageView& view_;
};

// The page of a type in which every cell is blocked.
const Page& blank_page(PageType type);

}  // namespace overland::detail
