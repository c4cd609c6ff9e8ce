// A host's job system for tests that run under ThreadSanitizer, which cannot see how oneTBB hands a job over.
#pragma once

#include <functional>
#include <mutex>
#include <thread>
#include <utility>
#include <vector>

#include <overland/jobs.hpp>

namespace overland::test {

// Starts a thread for each job, and joins them all at the end. It must outlive the worlds that use it.
class HostThreads {
 public:
  ~HostThreads() {
    for (std::vector<std::thread> batch = take(); !batch.empty(); batch = take())
      for (std::thread& thread : batch) thread.join();
  }

  void start(std::function<void()> job) {
    const std::lock_guard lock(mutex_);
    started_.emplace_back(std::move(job));
  }

  Threads threads(int count) {
    return {count, [this](std::function<void()> job) { start(std::move(job)); }};
  }

 private:
  std::vector<std::thread> take() {
    const std::lock_guard lock(mutex_);
    return std::exchange(started_, {});
  }

  std::mutex mutex_;
  std::vector<std::thread> started_;
};

}  // namespace overland::test
