#include "engine/runtime/thread_pool.h"

#include <string>
#include <system_error>
#include <utility>

#include "engine/base/error.h"

namespace kinrow {

ThreadPool::ThreadPool(int workers, std::function<void()> onFailure)
    : onFailure_(std::move(onFailure)) {
  try {
    for (int worker = 1; worker < workers; ++worker) {
      threads_.emplace_back([this, worker] { serve(worker); });
    }
  } catch (const std::system_error& error) {
    joinAll();
    throw Error("cannot start " + std::to_string(workers) + " threads: " + error.what());
  }
}

void ThreadPool::run(const std::function<void(int)>& job) {
  if (threads_.empty()) return job(0);
  std::unique_lock lock(mutex_);
  job_ = &job;
  ++jobNumber_;
  busy_ = size() - 1;
  lock.unlock();
  changed_.notify_all();
  attempt(0);
  lock.lock();
  changed_.wait(lock, [&] { return busy_ == 0; });
  if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
}

void ThreadPool::attempt(int worker) {
  try {
    (*job_)(worker);
  } catch (...) {
    {
      const std::scoped_lock lock(mutex_);
      if (!failure_) failure_ = std::current_exception();
    }
    if (onFailure_) onFailure_();
  }
}

void ThreadPool::serve(int worker) {
  std::unique_lock lock(mutex_);
  for (uint64_t done = 0;; ++done) {
    changed_.wait(lock, [&] { return quitting_ || jobNumber_ > done; });
    if (quitting_) return;
    lock.unlock();
    attempt(worker);
    lock.lock();
    if (--busy_ == 0) changed_.notify_all();
  }
}

void ThreadPool::joinAll() {
  {
    const std::scoped_lock lock(mutex_);
    quitting_ = true;
  }
  changed_.notify_all();
  for (std::thread& thread : threads_) thread.join();
}

}  // namespace kinrow
