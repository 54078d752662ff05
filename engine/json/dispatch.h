#pragma once

#include <atomic>
#include <functional>
#include <string_view>

#include "engine/json/operations.h"

// The operations by name, for the bindings. Each function throws Error for a bad request, which a
// key that the operation does not read is too.
namespace kinrow::json {

/// How a caller follows a run, and stops it. Each part may be empty.
struct Watch {
  /// As in Limits.
  const std::atomic<bool>* cancel = nullptr;
  std::function<void()> onPoll{};

  Emit onProgress{};
};

Options engineOptions(const Request& request);

/// status, state, board, convert; or records, of the file in `bytes`.
Json query(std::string_view operation, const Request& request, std::string_view bytes);

/// best, solve, analyse, review, bench or clear.
Json run(Engine& engine, std::string_view operation, const Request& request, const Watch& watch);

}  // namespace kinrow::json
