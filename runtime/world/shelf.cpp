// Stocks, edited pages, and the shelves that put one over the other.
#include "runtime/world/shelf.hpp"

#include <utility>

namespace overland::detail {

Stock::Stock(PageCache& cache, std::shared_ptr<const Coverage> coverage, const Archive* archive)
    : cache_(cache), coverage_(std::move(coverage)), archive_(archive), edition_(cache.new_edition()) {}

Stock::~Stock() { cache_.forget(edition_); }

PagePtr Stock::fetch(const PageKey& key, Fetch& fetch) const {
  return coverage_->has(key) ? cache_.fetch({edition_, key}, archive_, fetch) : nullptr;
}

void Stock::add(const PageKey& key, PagePtr page) {
  cache_.keep({edition_, key}, std::move(page), archive_ != nullptr);
}

EditedPage::EditedPage(PageCache& cache, const PageKey& key, PagePtr page)
    : cache_(cache), id_{cache.new_edition(), key} {
  cache_.keep(id_, std::move(page));
}

EditedPage::~EditedPage() { cache_.forget(id_); }

PagePtr Shelf::fetch(const PageKey& key, Fetch& fetch) const {
  if (const Replacement* replacement = replaced_.find(key))
    return replacement->page ? replacement->page->fetch(fetch) : nullptr;
  return stock_ ? stock_->fetch(key, fetch) : nullptr;
}

bool Shelf::resident(const PageKey& key) const {
  if (const Replacement* replacement = replaced_.find(key)) return replacement->page && replacement->page->resident();
  return stock_ && stock_->resident(key);
}

std::uint64_t Shelf::stamp(const PageKey& key) const {
  if (const Replacement* replacement = replaced_.find(key)) return replacement->stamp;
  return gap_stamp_ == stock_stamp_ || stocks(key) ? stock_stamp_ : gap_stamp_;
}

void Shelf::replace(const PageKey& key, std::shared_ptr<const EditedPage> page, std::uint64_t stamp) {
  if (page || stocks(key)) {
    replaced_.set(key, {std::move(page), stamp});
    last_stamp_ = stamp;
  } else if (replaced_.erase(key)) {
    gap_stamp_ = last_stamp_ = stamp;
  }
}

std::vector<PageKey> Shelf::replaced_keys() const {
  std::vector<PageKey> keys;
  keys.reserve(replaced_.size());
  replaced_.for_each([&](const PageKey& key, const Replacement&) { keys.push_back(key); });
  return keys;
}

}  // namespace overland::detail
