#include "tools/web/search_job.h"

#include <utility>

#include "tools/cli/json_text.h"

namespace kinrow::web {

SearchJob::SearchJob(Task task, std::unique_ptr<Engine> engine)
    : engine_(std::move(engine)), thread_([this, work = std::move(task)] { run(work); }) {}

std::string SearchJob::takeOutput() {
  const std::lock_guard lock(mutex_);
  return std::exchange(output_, {});
}

std::unique_ptr<Engine> SearchJob::stop() {
  cancel_ = true;
  if (thread_.joinable()) thread_.join();
  return std::move(engine_);
}

void SearchJob::run(const Task& task) {
  const Emit emit = [this](const std::string& line) {
    const std::lock_guard lock(mutex_);
    output_.append(line) += '\n';
  };
  try {
    task(*engine_, cancel_, emit);
  } catch (const std::exception& error) {
    emit(failureJson(error.what()));
  }
  done_ = true;
}

}  // namespace kinrow::web
