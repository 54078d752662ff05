#include "protocol/inbox.h"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

#include "engine/base/text.h"

namespace kinrow::protocol {

struct Inbox::Queue {
  std::mutex mutex;
  std::condition_variable changed;
  std::deque<InputLine> lines;
  size_t bytes = 0;
  bool ended = false;
  bool hasNews = false;

  static size_t weightOf(const InputLine& line) { return sizeof line + line.text.capacity(); }
  bool isFull() const { return bytes >= kCapacityBytes; }

  void announce() {
    hasNews = true;
    changed.notify_all();
  }

  InputLine pop() {
    bytes -= weightOf(lines.front());
    InputLine line = std::move(lines.front());
    lines.pop_front();
    changed.notify_all();
    return line;
  }

  void fillFrom(int descriptor) {
    LineReader reader(descriptor);
    while (std::optional<InputLine> line = reader.next()) {
      if (!line->tooLong && trim(line->text).empty()) continue;
      std::unique_lock lock(mutex);
      bytes += weightOf(lines.emplace_back(std::move(*line)));
      announce();
      changed.wait(lock, [&] { return !isFull(); });
    }
    const std::scoped_lock lock(mutex);
    ended = true;
    announce();
  }
};

Inbox::Inbox(int descriptor) : queue_(std::make_shared<Queue>()) {
  // The thread can outlive the caller's descriptor, so it reads from a copy.
  const int copy = fcntl(descriptor, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
  std::thread([queue = queue_, copy] {
    queue->fillFrom(copy);
    close(copy);
  }).detach();
}

std::optional<InputLine> Inbox::take() {
  std::unique_lock lock(queue_->mutex);
  queue_->changed.wait(lock, [&] { return queue_->ended || !queue_->lines.empty(); });
  if (queue_->lines.empty()) return std::nullopt;
  return queue_->pop();
}

std::optional<InputLine> Inbox::takeIf(const std::function<bool(const InputLine&)>& isWanted) {
  const std::scoped_lock lock(queue_->mutex);
  if (queue_->lines.empty() || !isWanted(queue_->lines.front())) return std::nullopt;
  return queue_->pop();
}

void Inbox::visitAfter(uint64_t number, const std::function<void(const InputLine&)>& visit) const {
  const std::scoped_lock lock(queue_->mutex);
  const auto first = std::ranges::upper_bound(queue_->lines, number, {}, &InputLine::number);
  std::for_each(first, queue_->lines.end(), visit);
}

bool Inbox::isShut() const {
  const std::scoped_lock lock(queue_->mutex);
  return queue_->ended || queue_->isFull();
}

void Inbox::wait(Milliseconds timeout) {
  std::unique_lock lock(queue_->mutex);
  queue_->changed.wait_for(lock, timeout, [&] { return queue_->hasNews; });
  queue_->hasNews = false;
}

void Inbox::wake() {
  const std::scoped_lock lock(queue_->mutex);
  queue_->announce();
}

}  // namespace kinrow::protocol
