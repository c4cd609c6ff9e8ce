// A test's flat grid and its graph in a plain map of pages, with no file, cache or world around them.
#pragma once
#include <map>

#include "hpa/graph/build.hpp"
#include "tests/support/grid.hpp"

namespace overland::detail {

class BakedGrid : public PageDraft {
 public:
  explicit BakedGrid(const test::Grid& grid, const Profile& profile = {}) {
    spec = {{}, resolve(profile, {}), grid.moves, grid.area};
    put_terrain(grid);
    PageBuilder builder;
    const auto build = [&](const PageKey& key) {
      PagePtr page = builder.build(*this, spec, key);
      if (*page != blank_page(key.type)) put(key, std::move(page));
    };
    const ClusterRange all = clusters_over(grid.area, Level::page);
    for (std::int64_t i = 0; i < all.size(); ++i) build(chunks_key({}, all.at(i)));
    for (Level level = Level::page; level <= top_clusters(grid.area).first.level; level = above(level)) {
      const ClusterRange clusters = clusters_over(grid.area, level);
      for (std::int64_t i = 0; i < clusters.size(); ++i) build(cluster_key({}, clusters.at(i)));
    }
    build(root_key({}));
  }

  // Replaces the terrain, and leaves the graph as it was.
  void put_terrain(const test::Grid& grid) {
    std::erase_if(pages, [](const auto& entry) { return entry.first.type == PageType::terrain; });
    const ClusterRange all = clusters_over(grid.area, Level::page);
    for (std::int64_t i = 0; i < all.size(); ++i) {
      TerrainPage page;
      const Rect whole = rect_of(all.at(i), 0);
      const Rect part = overlap(whole, grid.area);
      for (int y = part.y; y < part.y + part.height; ++y) {
        std::copy_n(&grid.kinds[grid.index_of({part.x, y})], part.width,
                    &page.kinds[(y - whole.y) * page_side + part.x - whole.x]);
      }
      put(terrain_key(0, all.at(i)), std::make_shared<Page>(std::move(page)));
    }
    spec.bounds = grid.area;
  }

  [[nodiscard]] PagePtr fetch(const PageKey& key, Fetch& fetch) const override {
    ++fetch.pages_loaded;
    const auto found = pages.find(key);
    return found != pages.end() ? found->second : nullptr;
  }
  [[nodiscard]] bool budgeted() const override { return false; }
  [[nodiscard]] Features features() const override { return {}; }
  void put(const PageKey& key, PagePtr page) override {
    pages.erase(key);
    if (page) pages[key] = std::move(page);
  }

  GraphSpec spec;
  std::map<PageKey, PagePtr> pages;
};

}  // namespace overland::detail
