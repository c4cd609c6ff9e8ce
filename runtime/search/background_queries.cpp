// Queries that could not wait for the disk, and go on in the background until they are asked again.
#include "runtime/search/background_queries.hpp"

#include <algorithm>
#include <atomic>
#include <mutex>
#include <tuple>
#include <utility>

#include "runtime/search/searcher.hpp"

namespace overland::detail {
namespace {

// Beyond this many, the oldest answer that nobody has come back for is dropped.
constexpr std::size_t errand_limit = 4096;
// How often a job looks whether it has been stopped.
constexpr Budget between_looks{.work = 10'000};

bool same_question(const Query& a, const Query& b) {
  const auto fields = [](const Query& query) {
    return std::tie(query.start, query.goal, query.profile, query.algorithm, query.smooth, query.first_stretch,
                    query.nudge, query.nearest, query.range, query.goal_area, query.max_cost, query.barred_links,
                    query.heuristic, query.weight);
  };
  return fields(a) == fields(b) && std::ranges::equal(a.goals, b.goals);
}

// Whether no page of chunks under or beside the path has been replaced since it was found. It reads none.
bool is_untouched(const Version& version, const PathData& path) {
  auto link = path.links.begin();
  for (std::size_t index = 0; index < path.points.size(); ++index) {
    const bool by_link = link != path.links.end() && link->point == index;
    const Cell from = path.points[index];
    const Cell to = by_link || index + 1 == path.points.size() ? from : path.points[index + 1];
    if (by_link) ++link;
    const ClusterRange pages = clusters_over(
        {std::min(from.x, to.x), std::min(from.y, to.y), std::abs(to.x - from.x) + 1, std::abs(to.y - from.y) + 1},
        Level::page);
    for (std::int64_t page = 0; page < pages.size(); ++page)
      if (version.changed_since(chunks_key(sheet_of(path.profile, from.layer), pages.at(page)), path.version))
        return false;
  }
  return true;
}

}  // namespace

struct BackgroundQueries::Errand {
  // An answer from an older version stands if its path can surely still be walked.
  [[nodiscard]] bool stands_in(const Version& newer) const {
    if (answer.version == newer.number()) return true;
    return !answer.points.empty() && (answer.links.empty() || links == newer.links()) && is_untouched(newer, answer);
  }

  void run(Spares& spares);

  std::mutex running;
  std::atomic<bool> stopped = false;
  VersionPtr version;  // null once it has run or been stopped
  Query query;
  std::vector<Cell> goals;
  std::shared_ptr<const LinkTable> links;
  PathData answer;  // the job's until it is done
  std::atomic<bool> done = false;
};

// Searchers that no job is using.
struct BackgroundQueries::Spares {
  std::unique_ptr<Searcher> take() {
    const std::lock_guard lock(mutex);
    if (searchers.empty()) return std::make_unique<Searcher>();
    std::unique_ptr<Searcher> searcher = std::move(searchers.back());
    searchers.pop_back();
    return searcher;
  }
  void give_back(std::unique_ptr<Searcher> searcher) {
    searcher->turn_to(nullptr);
    const std::lock_guard lock(mutex);
    searchers.push_back(std::move(searcher));
  }

  std::mutex mutex;
  std::vector<std::unique_ptr<Searcher>> searchers;
};

void BackgroundQueries::Errand::run(Spares& spares) {
  const std::lock_guard lock(running);
  if (stopped) return;
  try {
    std::unique_ptr<Searcher> searcher = spares.take();
    searcher->turn_to(std::exchange(version, nullptr));
    searcher->begin(query, answer);
    while (!searcher->resume(between_looks) && !stopped) {
    }
    spares.give_back(std::move(searcher));
  } catch (...) {
    refuse(answer, current_error());
  }
  done = true;
}

void BackgroundQueries::clear() {
  for (const std::shared_ptr<Errand>& errand : errands_) errand->stopped = true;
  for (const std::shared_ptr<Errand>& errand : errands_) {
    const std::lock_guard lock(errand->running);
    errand->version = nullptr;
  }
  errands_.clear();
}

BackgroundQueries::Errands::const_iterator BackgroundQueries::find(const Query& query) const {
  return std::find_if(errands_.begin(), errands_.end(),
                      [&](const std::shared_ptr<Errand>& errand) { return same_question(errand->query, query); });
}

bool BackgroundQueries::working_on(const Query& query) const {
  const auto errand = find(query);
  return errand != errands_.end() && !(*errand)->done;
}

void BackgroundQueries::follow_up(const VersionPtr& version, const Query& query, PathData& path) {
  if (const auto errand = find(query); errand != errands_.end()) {
    if (!(*errand)->done) return;
    if (path.status == PathStatus::pending && (*errand)->stands_in(*version)) path = (*errand)->answer;
    errands_.erase(errand);
  }
  if (path.status == PathStatus::pending) launch(version, query);
}

void BackgroundQueries::launch(const VersionPtr& version, const Query& query) {
  if (errands_.size() >= errand_limit) {
    const auto finished = std::find_if(errands_.begin(), errands_.end(),
                                       [](const std::shared_ptr<Errand>& other) { return other->done.load(); });
    if (finished == errands_.end()) return;
    errands_.erase(finished);
  }
  if (!spares_) spares_ = std::make_shared<Spares>();
  const auto errand = std::make_shared<Errand>();
  errand->goals.assign(query.goals.begin(), query.goals.end());
  errand->query = query;
  errand->query.goals = errand->goals;
  errand->query.wait = true;
  errand->query.trace = nullptr;
  errand->links = version->links();
  errand->answer.version = version->number();
  errand->version = version;
  version->launch([errand, spares = spares_] { errand->run(*spares); });
  errands_.push_back(errand);
}

}  // namespace overland::detail
