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

  /// The limits, which then heed it.
  Limits over(Limits limits) const {
    limits.cancel = cancel;
    limits.onPoll = onPoll;
    return limits;
  }
};

Options engineOptions(const Request& request);

/// What needs no engine. `bytes` is the file of records and db-import, and the tree of write-tree.
Json query(std::string_view operation, const Request& request, std::string_view bytes);

/// What needs an engine. docs/c-api.md lists the operations.
Json run(Engine& engine, std::string_view operation, const Request& request, const Watch& watch);

}  // namespace kinrow::json
