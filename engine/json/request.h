#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "engine/board/game_state.h"
#include "engine/records/record_reader.h"
#include "engine/runtime/limits.h"

namespace kinrow::json {

/// What is asked for, by key. A key means the same in a JSON object, in a web form and as an option
/// of the command line. A reader throws an Error that names the key of a bad value.
class Request {
 public:
  /// A switch is on if its key is there.
  using Fields = std::map<std::string, std::string>;

  /// `keyPrefix` goes before a key in messages, as in "--depth".
  explicit Request(Fields fields, std::string keyPrefix = "")
      : fields_(std::move(fields)), keyPrefix_(std::move(keyPrefix)) {}

  /// Reads an object of strings, numbers and booleans; null and false leave a key out.
  static Request parse(std::string_view text);

  bool has(const std::string& key) const { return fields_.contains(key); }

  /// Empty if the key is missing.
  std::string_view text(const std::string& key) const;
  std::optional<int64_t> integer(const std::string& key, int64_t min, int64_t max) const;

  std::optional<Game> game() const;

  /// From `position` and `game`. Without a game, moves are those of `usualGame`.
  GameState state(const Game& usualGame = {}) const;

  /// From `movetime`, `nodes` and `depth`.
  Limits limits() const;
  std::optional<int> lines() const;

  /// From `game`, `zero-based`, `variations` and `encoding`.
  records::ReadSettings readSettings() const;

 private:
  Fields fields_;
  std::string keyPrefix_;
};

}  // namespace kinrow::json
