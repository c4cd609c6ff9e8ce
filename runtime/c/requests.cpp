// The C API's queue of path requests.
#include "runtime/c/agents.hpp"
#include "runtime/c/objects.hpp"
#include "runtime/c/paths.hpp"
#include "runtime/c/values.hpp"

using namespace overland;
using namespace overland::detail;
using namespace overland::detail::c;

template <>
overland_requests_options c::defaults() {
  overland_requests_options options{};
  options.cached_routes = static_cast<uint32_t>(RequestsOptions{}.cached_routes);
  return options;
}

template <>
overland_request_options c::defaults() {
  return {};
}

namespace {

RequestOptions request_options(const overland_request_options* options) {
  const overland_request_options given = read_options(options);
  RequestOptions ours{.priority = given.priority};
  if (given.done != nullptr) {
    ours.done = [done = given.done, context = given.context](RequestId request, Path& path) {
      const std::unique_ptr<overland_path, overland_status (*)(void*)> lent(make_handle<overland_path>(std::move(path)),
                                                                            overland_close);
      done(context, static_cast<uint64_t>(request), lent.get());
    };
  }
  return ours;
}

template <class Ground>
void create_requests(const Ground* ground, const overland_requests_options* options, overland_requests** requests) {
  auto& made = output(requests);
  const auto open = shared(ground);
  const overland_requests_options given = read_options(options);
  made = make_handle<overland_requests>(*open, RequestsOptions{schedule_of(given.schedule), given.cached_routes});
}

void require_waiting(bool waiting, uint64_t request) {
  if (!waiting) refuse("request " + std::to_string(request), "was delivered or cancelled, or never made");
}

}  // namespace

overland_status overland_requests_options_init(overland_requests_options* options, size_t size) {
  return initialize(__func__, options, size);
}

overland_status overland_request_options_init(overland_request_options* options, size_t size) {
  return initialize(__func__, options, size);
}

overland_status overland_requests_create(const overland_world* world, const overland_requests_options* options,
                                         overland_requests** requests) {
  return call(__func__, [&] { create_requests(world, options, requests); });
}

overland_status overland_requests_create_on_overlay(const overland_overlay* overlay,
                                                    const overland_requests_options* options,
                                                    overland_requests** requests) {
  return call(__func__, [&] { create_requests(overlay, options, requests); });
}

overland_status overland_requests_submit(overland_requests* requests, const overland_query* query,
                                         const overland_request_options* options, uint64_t* request) {
  return call(__func__, [&] {
    const auto queue = shared(requests);
    uint64_t& number = present(request, "request");
    QueryGoals goals;
    const Query ours = plain_query_of(read_options(&present(query, "query"), "query"), goals);
    number = static_cast<uint64_t>(require(queue->submit(ours, request_options(options))));
  });
}

overland_status overland_requests_extend(overland_requests* requests, const overland_path* path,
                                         const overland_request_options* options, uint64_t* request) {
  return call(__func__, [&] {
    const auto queue = shared(requests);
    uint64_t& number = present(request, "request");
    number = static_cast<uint64_t>(require(queue->extend(*shared(path), request_options(options))));
  });
}

overland_status overland_requests_prioritize(overland_requests* requests, uint64_t request, int32_t priority) {
  return call(__func__, [&] { require_waiting(shared(requests)->prioritize(RequestId{request}, priority), request); });
}

overland_status overland_requests_cancel(overland_requests* requests, uint64_t request) {
  return call(__func__, [&] { require_waiting(shared(requests)->cancel(RequestId{request}), request); });
}

overland_status overland_requests_poll(overland_requests* requests, uint64_t request, overland_path* path,
                                       overland_path_info* info) {
  return call(__func__, [&] {
    const auto queue = shared(requests);
    const auto answer = alone(path);
    conclude(queue->poll(RequestId{request}, *answer), *answer, info);
  });
}

overland_status overland_requests_update(overland_requests* requests, overland_budget budget) {
  return call(__func__, [&] { require(shared(requests)->update(from_c(budget))); });
}

overland_status overland_requests_finish(overland_requests* requests) {
  return call(__func__, [&] { require(shared(requests)->finish()); });
}

overland_status overland_requests_get_stats(const overland_requests* requests, overland_request_stats* stats) {
  return call(__func__, [&] {
    const RequestStats now = shared(requests)->stats();
    present(stats, "stats") = {now.searching, now.ready, now.delivered, now.redone, now.cache_hits};
  });
}
