#pragma once

#include <condition_variable>
#include <cstdint>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace kinrow {

/// Runs one job on every worker, then waits. Worker 0 is the calling thread.
class ThreadPool {
 public:
  /// Throws Error if the system refuses a thread.
  explicit ThreadPool(int workers);
  ~ThreadPool() { dismiss(); }
  ThreadPool(const ThreadPool&) = delete;
  ThreadPool& operator=(const ThreadPool&) = delete;

  int size() const { return static_cast<int>(threads_.size()) + 1; }

  /// The job must not throw.
  void run(const std::function<void(int worker)>& job);

 private:
  void serve(int worker);
  void dismiss();

  std::mutex mutex_;
  std::condition_variable changed_;
  const std::function<void(int)>* job_ = nullptr;
  uint64_t jobNumber_ = 0;
  int busy_ = 0;
  bool dismissed_ = false;
  std::vector<std::thread> threads_;
};

}  // namespace kinrow
