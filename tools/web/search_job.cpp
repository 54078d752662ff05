#include "tools/web/search_job.h"

#include <utility>

#include "engine/json/answers.h"

namespace kinrow::web {

SearchJob::SearchJob(json::Task task, std::unique_ptr<Engine> engine)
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

void SearchJob::run(const json::Task& task) {
  const json::Emit emit = [this](const Json& answer) {
    const std::string line = jsonLine(answer);
    const std::lock_guard lock(mutex_);
    output_.append(line) += '\n';
  };
  try {
    task(*engine_, cancel_, emit);
  } catch (const std::exception& error) {
    emit(json::errorAnswer(error.what()));
  }
  done_ = true;
}

}  // namespace kinrow::web
