// The next version of a world, while it is being made.
#pragma once
#include <mutex>

#include "chunks/pages/page_set.hpp"
#include "runtime/version/version_parts.hpp"

namespace overland::detail {

class Draft final : public PageDraft {
 public:
  explicit Draft(VersionParts base) : parts_(std::move(base)) { ++parts_.number; }

  [[nodiscard]] PagePtr fetch(const PageKey& key, Fetch& fetch) const override {
    std::unique_lock lock(mutex_);
    const PageTable table = parts_.table_for(key);
    lock.unlock();
    return table.fetch(key, fetch);
  }

  [[nodiscard]] bool budgeted() const override { return parts_.shared->cache.budget() != 0; }

  [[nodiscard]] Features features() const override { return parts_.features; }

  void put(const PageKey& key, PagePtr page) override {
    std::shared_ptr<const EditedPage> edited;
    if (page) edited = std::make_shared<const EditedPage>(parts_.shared->cache, key, std::move(page));
    const std::lock_guard lock(mutex_);
    parts_.table_for(key).replace(key, std::move(edited), parts_.number);
  }

  // Its tables are not to be touched while another thread may put.
  [[nodiscard]] VersionParts& parts() { return parts_; }
  [[nodiscard]] const VersionParts& parts() const { return parts_; }

 private:
  mutable std::mutex mutex_;
  VersionParts parts_;
};

}  // namespace overland::detail
