// Work that may wait for the disk, kept off the thread that draws.
#pragma once
#include <chrono>
#include <future>
#include <optional>
#include <stop_token>
#include <string>
#include <utility>

#include "runtime/inspect/inspect.hpp"

namespace overland::tools::viewer {

// For a job to call now and then.
inline void leave_if_stopped(const std::stop_token& stop) {
  if (stop.stop_requested()) throw detail::Failure(ErrorCode::cancelled, "cancelled");
}

// One job at a time, on a thread of its own. Destroying it stops the job and waits for it.
template <class Value>
class Background {
 public:
  Background() = default;
  Background(const Background&) = delete;
  Background& operator=(const Background&) = delete;
  ~Background() { request_stop(); }

  // From the start of a job until its result is taken.
  [[nodiscard]] bool busy() const { return result_.valid(); }

  // `job` takes a stop token and returns a Value, or throws. Call this only when not busy.
  template <class Job>
  void start(Job job) {
    stop_ = {};
    result_ = std::async(std::launch::async, [job = std::move(job), stop = stop_.get_token()]() mutable {
      return detail::guarded<Result<Value>>([&] { return job(stop); });
    });
  }
  void request_stop() { stop_.request_stop(); }

  // The result of a job that has ended, once. It waits no longer than `patience`.
  std::optional<Result<Value>> take(std::chrono::milliseconds patience = {}) {
    if (!busy() || result_.wait_for(patience) != std::future_status::ready) return std::nullopt;
    return result_.get();
  }

 private:
  std::stop_source stop_;
  std::future<Result<Value>> result_;
};

// The answer to a question that keeps changing. The last answer stays until the next is ready.
template <class Question, class Answer>
class Inquiry {
 public:
  // Call it each frame, with nothing while there is no question. `solve(question, stop)` runs in the background.
  // Returns whether the answer changed.
  template <class Solve>
  bool update(const std::optional<Question>& question, Solve solve) {
    bool changed = false;
    if (auto result = job_.take()) {
      if (!*result && result->error().code == ErrorCode::cancelled) {
        asked_.reset();
      } else {
        error_ = *result ? "" : result->error().message;
        answer_ = *result ? std::optional(*std::move(*result)) : std::nullopt;
        changed = true;
      }
    }
    if (question != asked_) {
      job_.request_stop();
      if (!job_.busy()) asked_ = question;
      if (!job_.busy() && question) {
        job_.start([solve, asked = *question](const std::stop_token& stop) { return solve(asked, stop); });
      }
    }
    if (!question) {
      changed = changed || answer_.has_value();
      answer_.reset();
      error_.clear();
    }
    return changed;
  }

  [[nodiscard]] const std::optional<Answer>& answer() const { return answer_; }
  // Why there is no answer to the last question, if it failed.
  [[nodiscard]] const std::string& error() const { return error_; }
  [[nodiscard]] bool busy() const { return job_.busy(); }

 private:
  std::optional<Question> asked_;
  std::optional<Answer> answer_;
  std::string error_;
  Background<Answer> job_;
};

}  // namespace overland::tools::viewer
