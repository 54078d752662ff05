#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <mutex>
#include <string>
#include <thread>

#include "engine/json/operations.h"

namespace kinrow::web {

/// A Task on a thread of its own, whose answers, a line each, the server's thread collects.
class SearchJob {
 public:
  SearchJob(json::Task task, std::unique_ptr<Engine> engine);
  ~SearchJob() { stop(); }
  SearchJob(const SearchJob&) = delete;
  SearchJob& operator=(const SearchJob&) = delete;

  /// Once this is true, the next `takeOutput` is the last.
  bool isDone() const { return done_; }
  std::string takeOutput();

  /// Ends the task, and gives back the engine with its warm tables.
  std::unique_ptr<Engine> stop();

 private:
  void run(const json::Task& task);

  std::unique_ptr<Engine> engine_;
  std::atomic<bool> cancel_ = false;
  std::atomic<bool> done_ = false;
  std::mutex mutex_;
  std::string output_;
  std::thread thread_;
};

}  // namespace kinrow::web
