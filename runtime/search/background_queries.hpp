// Queries that could not wait for the disk, and go on in the background until they are asked again.
#pragma once
#include <memory>
#include <vector>

#include <overland/path.hpp>
#include <overland/query.hpp>

#include "runtime/search/request_queue.hpp"
#include "runtime/version/version.hpp"

namespace overland::detail {

// The answer is kept, and not just the pages, because a tight budget may not hold all of those at once.
// The searches go through a queue of requests. One thread at a time.
class BackgroundQueries {
 public:
  BackgroundQueries() = default;
  BackgroundQueries(const BackgroundQueries&) = delete;
  BackgroundQueries& operator=(const BackgroundQueries&) = delete;
  ~BackgroundQueries() { clear(); }

  // Whether the query is being worked on, so that trying it now is pointless.
  [[nodiscard]] bool working_on(const Query& query) const;
  // Follows a try of the query. If that left the path `pending`, fills in the finished answer or sets a job going.
  void follow_up(const VersionPtr& version, const Query& query, PathData& path);
  // Stops every job, and waits for those that have begun, so that none reads the caller's pages afterwards.
  void clear();

 private:
  struct Asked {
    std::unique_ptr<KeptQuery> query = std::make_unique<KeptQuery>();
    RequestId request = RequestId::none;
  };

  [[nodiscard]] std::vector<Asked>::const_iterator find(const Query& query) const;
  void launch(const VersionPtr& version, const Query& query);

  std::vector<Asked> asked_;             // the oldest first
  std::shared_ptr<RequestQueue> queue_;  // made when first needed
};

}  // namespace overland::detail
