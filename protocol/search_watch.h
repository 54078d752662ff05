#pragma once

#include <chrono>

#include "engine/engine.h"
#include "protocol/client.h"

namespace kinrow::protocol {

/// What a line means to a running search.
enum class Signal : uint8_t { kNone, kStop, kQuit, kPonderHit, kReadyCheck };

/// Listens to the client while the engine works. A signal acts on every search that was asked for
/// before it, begun or not, so it makes no difference how the client's lines are cut into writes.
class SearchWatch {
 public:
  using Clock = std::chrono::steady_clock;
  /// The time for the move, if a waiting line has set it anew.
  using MoveTimeReader = std::function<std::optional<Milliseconds>()>;
  using SignalReader = Signal (*)(const Request&);

  SearchWatch(Client& client, SignalReader signalOf) : client_(client), signalOf_(signalOf) {}

  /// Searches for the client's current line, and returns the result. Throws as Engine::go does.
  Report search(Engine& engine, const GameState& state, const Limits& limits,
                const ReportHandler& onProgress, const MoveTimeReader& newMoveTime = {});

  /// Whether the client has asked to quit, in a line that still waits.
  bool hasQuit() const { return hasArrived(Signal::kQuit); }

  /// For work on the calling thread that has no result until it is complete, and so is given a few
  /// seconds from its start before `quit` ends it.
  bool shouldAbandon(Clock::time_point start);

 private:
  void listen();
  void note(const InputLine& line);
  bool hasArrived(Signal signal) const;

  Client& client_;
  SignalReader signalOf_;

  /// By Signal: the number of the latest line that gave it.
  std::array<uint64_t, 5> latest_{};
  uint64_t linesSeen_ = 0;
};

}  // namespace kinrow::protocol
