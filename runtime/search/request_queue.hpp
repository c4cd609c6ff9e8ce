// The one scheduler of searches: the state behind Requests, and behind queries that cannot wait.
#pragma once
#include <condition_variable>
#include <cstdint>
#include <deque>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <thread>
#include <vector>

#include <overland/requests.hpp>

#include "runtime/search/budget_meter.hpp"
#include "runtime/search/kept_query.hpp"
#include "runtime/search/route_cache.hpp"
#include "runtime/search/searcher.hpp"
#include "runtime/search/turn_order.hpp"
#include "runtime/world/world_state.hpp"

namespace overland::detail {

// Any thread may call any member. Its members do what those of Requests do, but throw a Failure.
class RequestQueue : public std::enable_shared_from_this<RequestQueue> {
 public:
  // Without a world, each request brings its own version, `World::wait_idle` waits for it, and its answer is handed
  // over as it is.
  RequestQueue(std::shared_ptr<WorldState> world, const RequestsOptions& options);

  // Null once the queue is closed.
  [[nodiscard]] std::shared_ptr<WorldState> world() const;
  void close();

  RequestId submit(const Query& query, RequestOptions options, VersionPtr version = nullptr);
  [[nodiscard]] bool has_answered(RequestId id) const;
  RequestId extend(const Path& path, RequestOptions options);
  bool prioritize(RequestId id, int priority);
  bool cancel(RequestId id);
  PathStatus poll(RequestId id, Path& path);
  void update(const Budget& budget, bool to_the_end);
  [[nodiscard]] RequestStats stats() const;

 private:
  using Lock = std::unique_lock<std::mutex>;
  enum class Stage : std::uint8_t { waiting, in_hand, ready };
  enum class TurnEnd : std::uint8_t { answered, paused, stale };

  // While one is in hand, the thread that holds it works on it without the lock.
  struct Request {
    RequestId id = RequestId::none;
    RequestOptions options;
    KeptQuery query;
    std::optional<Path> beginning;  // set if the request is for the next stretch of this
    Path path;
    VersionPtr given;                  // to search on, until the search begins
    std::unique_ptr<Searcher> search;  // set from the search's beginning to its end
    std::uint64_t version = 0;         // that its search began on
    Stage stage = Stage::waiting;
    std::thread::id holder;
    int times_stale = 0;
    bool cancelled = false;
  };
  using RequestPtr = std::shared_ptr<Request>;

  RequestId admit(RequestPtr request);
  void start_worker(Lock& lock, VersionPtr version);
  void work_until_empty();
  RequestPtr take_turn();
  void take_in_hand(Request& request);
  void lend_search(Request& request);
  void serve(Lock& lock, const RequestPtr& request, BudgetMeter& meter);
  bool search_a_slice(Request& request, const VersionPtr& version, BudgetMeter& meter);
  void put_down(Request& request, TurnEnd outcome);
  bool hand_over(Lock& lock, const RequestPtr& request);
  static bool answer_holds(Request& request, const VersionPtr& version);
  void call_back(Lock& lock, BudgetMeter& meter, std::optional<Error>& first_error);
  [[nodiscard]] bool searching_before(RequestId id) const;

  const Schedule schedule_;
  RouteCache cache_;

  mutable std::mutex mutex_;
  std::condition_variable put_down_;
  std::shared_ptr<WorldState> world_;
  std::map<RequestId, RequestPtr> requests_;
  TurnOrder waiting_;
  TurnOrder paused_;  // those of the waiting that hold a search
  std::vector<const Request*> in_hand_;
  std::deque<RequestId> to_call_;
  std::vector<std::unique_ptr<Searcher>> spare_searches_;
  std::uint64_t last_id_ = 0;
  std::size_t workers_ = 0;
  bool updating_ = false;
  bool closed_ = false;
  RequestStats stats_;
};

}  // namespace overland::detail
