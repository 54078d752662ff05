#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <thread>

#include "engine/io/line_reader.h"
#include "engine/runtime/limits.h"

namespace kinrow::protocol {

/// The lines that have arrived and wait their turn, blank ones left out. A thread of its own
/// reads them, so that a `stop` can be seen while a search runs.
class InputQueue {
 public:
  /// Reading pauses while this much is waiting.
  static constexpr size_t kCapacityBytes = 4 << 20;

  explicit InputQueue(File input);
  ~InputQueue();

  /// Waits for the next line. Nothing at the end of input.
  std::optional<InputLine> take();

  /// The next line, if it has arrived and is wanted.
  std::optional<InputLine> takeIf(const std::function<bool(const InputLine&)>& isWanted);

  /// Shows the waiting lines whose numbers are above `number`, in order.
  void visitAfter(uint64_t number, const std::function<void(const InputLine&)>& visit) const;

  /// Whether no line can arrive for now, because the input has ended or the queue is full.
  bool isClosed() const;

  /// Returns once a line has arrived, the input has ended or `wake` has been called, counting from
  /// the last wait; or else after the timeout.
  void wait(Milliseconds timeout);

  /// May be called from any thread.
  void wake();

 private:
  /// Shared with the reading thread, which may still be blocked in a read when the program ends.
  struct Shared;
  std::shared_ptr<Shared> queue_;
  std::thread reader_;
};

}  // namespace kinrow::protocol
