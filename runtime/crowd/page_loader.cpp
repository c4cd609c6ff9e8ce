// Loads in the background the pages that a crowd has found missing.
#include "runtime/crowd/page_loader.hpp"

#include <utility>

#include "chunks/base/failure.hpp"

namespace overland::detail {
namespace {

// A page that is loaded this often, with hardly an update between, is being evicted before it is used.
constexpr int most_loads = 8;
constexpr std::uint64_t remembered_updates = 2;

}  // namespace

void PageLoader::request(const PageKey& key, const VersionPtr& version) {
  const std::pair name(version->stamp(key), key);
  {
    const std::lock_guard lock(shared_->mutex);
    Load& load = shared_->loads[name];
    if (std::exchange(load.update, shared_->updates) == shared_->updates && load.times > 0) return;
    if (std::exchange(load.is_running, true)) return;
    shared_->has_failed = shared_->has_failed || ++load.times > most_loads;
  }
  version->launch([shared = shared_, version, name] {
    Fetch fetch;
    const Status loaded = carried_out([&] { static_cast<void>(version->fetch(name.second, fetch)); });
    const std::lock_guard lock(shared->mutex);
    shared->has_failed = shared->has_failed || !loaded;
    shared->loads[name].is_running = false;
  });
}

bool PageLoader::is_failing() {
  const std::lock_guard lock(shared_->mutex);
  ++shared_->updates;
  std::erase_if(shared_->loads, [this](const auto& entry) {
    return !entry.second.is_running && entry.second.update + remembered_updates < shared_->updates;
  });
  return std::exchange(shared_->has_failed, false);
}

}  // namespace overland::detail
