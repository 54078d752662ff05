#include "protocol/input_queue.h"

#include <algorithm>
#include <condition_variable>
#include <deque>
#include <mutex>

#include "engine/base/text.h"

namespace kinrow::protocol {

struct InputQueue::Shared {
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

  /// Input that cannot be read, such as that of a terminal that has hung up, has ended.
  static std::optional<InputLine> nextLineOf(LineReader& reader) {
    try {
      return reader.next();
    } catch (const FileError&) {
      return std::nullopt;
    }
  }

  void fillFrom(LineReader& reader) {
    while (std::optional<InputLine> line = nextLineOf(reader)) {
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

InputQueue::InputQueue(File input)
    : queue_(std::make_shared<Shared>()),
      reader_([queue = queue_, reader = LineReader(std::move(input))]() mutable {
        queue->fillFrom(reader);
      }) {}

/// Under Wine, a process may crash if it exits while one of its threads is ending.
InputQueue::~InputQueue() {
  std::unique_lock lock(queue_->mutex);
  const bool hasEnded = queue_->ended;
  lock.unlock();
  hasEnded ? reader_.join() : reader_.detach();
}

std::optional<InputLine> InputQueue::take() {
  std::unique_lock lock(queue_->mutex);
  queue_->changed.wait(lock, [&] { return queue_->ended || !queue_->lines.empty(); });
  if (queue_->lines.empty()) return std::nullopt;
  return queue_->pop();
}

std::optional<InputLine> InputQueue::takeIf(const std::function<bool(const InputLine&)>& isWanted) {
  const std::scoped_lock lock(queue_->mutex);
  if (queue_->lines.empty() || !isWanted(queue_->lines.front())) return std::nullopt;
  return queue_->pop();
}

void InputQueue::visitAfter(uint64_t number,
                            const std::function<void(const InputLine&)>& visit) const {
  const std::scoped_lock lock(queue_->mutex);
  const auto first = std::ranges::upper_bound(queue_->lines, number, {}, &InputLine::number);
  std::for_each(first, queue_->lines.end(), visit);
}

bool InputQueue::isClosed() const {
  const std::scoped_lock lock(queue_->mutex);
  return queue_->ended || queue_->isFull();
}

void InputQueue::wait(Milliseconds timeout) {
  std::unique_lock lock(queue_->mutex);
  queue_->changed.wait_for(lock, timeout, [&] { return queue_->hasNews; });
  queue_->hasNews = false;
}

void InputQueue::wake() {
  const std::scoped_lock lock(queue_->mutex);
  queue_->announce();
}

}  // namespace kinrow::protocol
