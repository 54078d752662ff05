#pragma once

#include <chrono>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "engine/runtime/limits.h"
#include "protocol/log.h"
#include "tools/match/forfeit.h"
#include "tools/platform/child_process.h"

namespace kinrow::match {

using Clock = std::chrono::steady_clock;

/// What all the engines of one run share.
struct MatchContext {
  const Reaper& reaper;

  /// Gets every line to and from the engines, unless it is null.
  Log* log;
  std::function<bool()> isStopping;
};

/// How long an answer may take, and the ending of the game if it takes longer.
struct Timeout {
  Milliseconds time;
  Ending otherwise = Ending::kHang;
};

/// A conversation in lines with an engine that may do anything. Its methods throw Forfeit when the
/// engine dies, floods, stops reading or keeps silent, and Cancelled when the match stops.
class Connection {
 public:
  /// The most that an engine may print, stderr included, between a request and its answer.
  static constexpr size_t kMaxAnswerBytes = 32 << 20;

  Connection(const Launch& launch, std::string name, const MatchContext& context);

  /// Sends whole lines, and starts the clock for the answer, which messages call `awaited`.
  void ask(std::string_view lines, std::string_view awaited, Timeout timeout);

  /// Sends whole lines without touching the clock.
  void tell(std::string_view lines);

  /// The next line that is not blank, trimmed. It lasts until the next call.
  std::string_view readLine();

  /// As readLine, but gives nothing if one wait of at most this long brings no line.
  std::optional<std::string_view> pollLine(Milliseconds wait);

  /// From the last request until the last line arrived.
  Clock::duration elapsed() const { return heardAt_ - askedAt_; }

  /// Sends the protocol's last word, and gives the engine a moment to act on it. Never throws.
  void sendQuit(std::string_view line);

 private:
  std::optional<std::string_view> takeLine();
  void receive(Milliseconds wait);
  void keepErrors(std::string_view errors);
  void log(std::string_view arrow, std::string_view lines) const;
  Forfeit timeoutForfeit() const;
  Forfeit crashForfeit(std::string_view symptom);

  const MatchContext& context_;
  std::string name_;
  ChildProcess process_;

  std::string output_;
  size_t consumed_ = 0;
  std::string lastLine_;
  std::string lastErrors_;

  std::string_view awaited_;
  Timeout timeout_{};
  size_t answerBytes_ = 0;
  Clock::time_point askedAt_;
  Clock::time_point heardAt_;
};

}  // namespace kinrow::match
