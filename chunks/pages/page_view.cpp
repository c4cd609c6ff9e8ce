// One thread's hold on the pages that it is working with.
#include "chunks/pages/page_view.hpp"

#include <array>
#include <utility>

namespace overland::detail {

namespace {

std::array<Page, 4> make_blanks() {
  std::array<Page, 4> blanks;
  blanks[1].emplace<ChunkPage>();
  blanks[2].emplace<ClusterPage>();
  blanks[3].emplace<RootPage>();
  return blanks;
}

}  // namespace

const Page& blank_page(PageType type) {
  static const std::array<Page, 4> blanks = make_blanks();
  return blanks[static_cast<std::size_t>(type)];
}

void PageView::bind(const PageSet& pages) {
  release();
  pages_ = &pages;
}

void PageView::release() {
  ++releases_;
  last_ = nullptr;
  index_.clear();
  held_.clear();
}

const Page& PageView::hold(const PageKey& key) {
  PagePtr fetched = pages_->fetch(key, fetch_);
  const Page& page = fetched ? *fetched : blank_page(key.type);
  if (fetched) held_.push_back(std::move(fetched));
  index_.insert(key, &page);
  return page;
}

}  // namespace overland::detail
