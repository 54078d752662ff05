#include "engine/runtime/thread_pool.h"

#include <string>
#include <system_error>

#include "engine/base/error.h"

namespace kinrow {

ThreadPool::ThreadPool(int workers) {
  try {
    for (int worker = 1; worker < workers; ++worker) {
      threads_.emplace_back([this, worker] { serve(worker); });
    }
  } catch (const std::system_error& error) {
    dismiss();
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
  job(0);
  lock.lock();
  changed_.wait(lock, [&] { return busy_ == 0; });
}

void ThreadPool::serve(int worker) {
  std::unique_lock lock(mutex_);
  for (uint64_t done = 0;; ++done) {
    changed_.wait(lock, [&] { return dismissed_ || jobNumber_ > done; });
    if (dismissed_) return;
    lock.unlock();
    (*job_)(worker);
    lock.lock();
    if (--busy_ == 0) changed_.notify_all();
  }
}

void ThreadPool::dismiss() {
  {
    const std::scoped_lock lock(mutex_);
    dismissed_ = true;
  }
  changed_.notify_all();
  for (std::thread& thread : threads_) thread.join();
}

}  // namespace kinrow
