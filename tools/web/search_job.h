#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <mutex>
#include <string>
#include <thread>

#include "engine/engine.h"

namespace kinrow::web {

/// Work for one engine. It hands over a line of JSON at a time, and ends soon after `cancel` is
/// set.
using Emit = std::function<void(const std::string&)>;
using Task = std::function<void(Engine&, const std::atomic<bool>& cancel, const Emit&)>;

/// A Task on a thread of its own, whose output the server's thread collects.
class SearchJob {
 public:
  SearchJob(Task task, std::unique_ptr<Engine> engine);
  ~SearchJob() { stop(); }
  SearchJob(const SearchJob&) = delete;
  SearchJob& operator=(const SearchJob&) = delete;

  /// Once this is true, the next `takeOutput` is the last.
  bool isDone() const { return done_; }
  std::string takeOutput();

  /// Ends the task, and gives back the engine with its warm tables.
  std::unique_ptr<Engine> stop();

 private:
  void run(const Task& task);

  std::unique_ptr<Engine> engine_;
  std::atomic<bool> cancel_ = false;
  std::atomic<bool> done_ = false;
  std::mutex mutex_;
  std::string output_;
  std::thread thread_;
};

}  // namespace kinrow::web
