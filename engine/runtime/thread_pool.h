#pragma once

#include <condition_variable>
#include <cstdint>
#include <exception>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace kinrow {

/// Runs one job on every worker, then waits. Worker 0 is the calling thread.
class ThreadPool {
 public:
  /// `onFailure` is called on a worker whose job has thrown, to make the others end theirs. Throws
  /// Error if the system refuses a thread.
  explicit ThreadPool(int workers, std::function<void()> onFailure = {});
  ~ThreadPool() { joinAll(); }
  ThreadPool(const ThreadPool&) = delete;
  ThreadPool& operator=(const ThreadPool&) = delete;

  int size() const { return static_cast<int>(threads_.size()) + 1; }

  /// Once all the workers have ended, throws the first exception that any of them threw.
  void run(const std::function<void(int worker)>& job);

 private:
  void serve(int worker);
  void attempt(int worker);
  void joinAll();

  std::function<void()> onFailure_;
  std::mutex mutex_;
  std::condition_variable changed_;
  const std::function<void(int)>* job_ = nullptr;
  uint64_t jobNumber_ = 0;
  int busy_ = 0;
  std::exception_ptr failure_;
  bool quitting_ = false;
  std::vector<std::thread> threads_;
};

}  // namespace kinrow
