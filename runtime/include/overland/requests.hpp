// Path requests that are answered in the background, or a slice at a time within a frame.
#pragma once
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>

#include <overland/export.hpp>
#include <overland/pathfinder.hpp>

namespace overland {

namespace detail {
class RequestQueue;
}

/// Where and when searches run.
enum class Schedule : std::uint8_t {
  workers,   ///< On the world's threads, from the moment of submission. With one thread, inside `submit`.
  sliced,    ///< Inside `Requests::update`, within its budget. A search pauses and goes on in the next call.
  lockstep,  ///< As `sliced`, but the same on every machine: only work units count, and no routes are shared.
};

/// How a queue works. A plain value.
struct RequestsOptions {
  Schedule schedule = Schedule::workers;
  /// How many long routes are kept for requests whose ends are near theirs. 0 keeps none.
  std::size_t cached_routes = 64;
};

/// Names a request of one queue. No number is used twice.
enum class RequestId : std::uint64_t { none = 0 };

/// How one request is treated. A plain value.
struct RequestOptions {
  /// Higher goes first, and equals go in order. Every eighth turn goes to the oldest request, so none starves.
  int priority = 0;
  /// Optional: called once by `update` or `finish`, on their thread, in place of `poll`. It may move from the path,
  /// and may call the queue, but for `update` and `finish`. It is not called for a cancelled request.
  std::function<void(RequestId request, Path& path)> done{};
};

/// Counts of a queue's work. A plain value.
struct RequestStats {
  std::size_t searching = 0;  ///< Requests with no answer yet.
  std::size_t ready = 0;      ///< Answers not yet handed over.
  std::uint64_t delivered = 0;
  std::uint64_t redone = 0;      ///< Searches repeated because an edit had overtaken the answer.
  std::uint64_t cache_hits = 0;  ///< Answers made from a cached route.
};

/// A queue of path requests. An answer that an edit has overtaken is searched for again, up to three times; the last
/// is for the version that `Path::version` names. Every member may be called from any thread.
class OVERLAND_API Requests {
 public:
  /// The queue keeps what it needs of the world alive.
  explicit Requests(const World& world, const RequestsOptions& options = {});
  /// The same with an overlay's zones, which then hold for the queue's followers too.
  explicit Requests(const Overlay& overlay, const RequestsOptions& options = {});
  Requests(Requests&& other) noexcept;
  Requests& operator=(Requests&& other) noexcept;
  /// Cancels every request, and waits for searches that are running to pause.
  ~Requests();

  /// Queues a query, with a copy of its `goals` and `goal_set`. Its `trace` and contexts must live until the request is
  /// delivered or cancelled. Its `wait` is ignored.
  Result<RequestId> submit(const Query& query, RequestOptions options = {});
  /// Queues `Pathfinder::extend` for a copy of a path whose status is `first_stretch`.
  Result<RequestId> extend(const Path& path, RequestOptions options = {});
  /// Changes a request's priority. False if it was delivered or cancelled, or never made.
  bool prioritize(RequestId request, int priority);
  /// Forgets a request, and its answer if it has one. False if it was delivered or cancelled, or never made.
  bool cancel(RequestId request);
  /// Returns `pending`, or moves the answer into the caller's path, forgets the request and returns the path's status.
  /// For a request that is unknown or has a callback the status is `failed`.
  PathStatus poll(RequestId request, Path& path);

  /// Searches within the budget, unless workers do that, and calls the callbacks of finished requests. Call it once a
  /// frame, from one thread at a time. If a callback throws, the rest still run and the error is returned.
  Status update(const Budget& budget = {});
  /// As `update`, but returns only when every request made before the call has its answer.
  Status finish();

  /// The counts as they stand.
  [[nodiscard]] RequestStats stats() const;

 private:
  friend struct detail::Access;
  std::shared_ptr<detail::RequestQueue> state_;
};

}  // namespace overland
