// Loads in the background the pages that a crowd has found missing.
#pragma once
#include <cstdint>
#include <map>
#include <memory>
#include <mutex>

#include "runtime/version/version.hpp"

namespace overland::detail {

class PageLoader {
 public:
  // Any thread.
  void request(const PageKey& key, const VersionPtr& version);
  // Once an update. True if a page cannot be read, or does not stay for long enough to be used. The update must then
  // wait for the disk, which either works or tells why not.
  bool is_failing();

 private:
  struct Load {
    bool is_running = false;
    int times = 0;
    std::uint64_t update = 0;  // in which it was last asked for
  };
  struct Shared {
    std::mutex mutex;
    std::map<std::pair<std::uint64_t, PageKey>, Load> loads;  // by stamp
    std::uint64_t updates = 0;
    bool has_failed = false;
  };

  std::shared_ptr<Shared> shared_ = std::make_shared<Shared>();
};

}  // namespace overland::detail
