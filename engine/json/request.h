#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "engine/board/game_state.h"
#include "engine/engine.h"
#include "engine/game/opening_rule.h"
#include "engine/records/record_reader.h"

namespace kinrow::json {

/// The options that one request sets for itself.
struct SearchOptions {
  int lines = 1;
  int level = Options::kFullStrength;
  uint64_t seed = 0;

  /// Sets them all, as an earlier request may have used the engine.
  void applyTo(Engine& engine) const;
};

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

  /// Throws Error, which names `reader`, for a key that is not among the words of `keys`.
  /// With `position` come the keys that say how to read it.
  void requireOnly(std::string_view keys, std::string_view reader) const;

  /// Empty if the key is missing.
  std::string_view text(const std::string& key) const;
  std::optional<int64_t> integer(const std::string& key, int64_t min, int64_t max) const;

  /// Without `game`, the usual one of `opening-rule`.
  std::optional<Game> game() const;
  std::optional<OpeningRule> openingRule() const;

  /// From `position`, as records::readPosition reads it under `readSettings`.
  GameState state(const Game& usualGame = {}) const;

  /// The game of `state`, with `x`, `o`, `comment`, and `result` unless the board has one.
  records::GameRecord record() const;

  /// From `threads`, `hash`, `no-book`, `book-file`, `weights` and `instructions`.
  Options options() const;

  /// From `lines`, `level` and `seed`.
  SearchOptions searchOptions() const;

  /// From `movetime`, `nodes` and `depth`.
  Limits limits() const;

  /// From `lines`; all with `defences`.
  std::optional<int> lines() const;

  /// As `limits`, and from `weak`, `only` and `no-shortcuts`.
  Limits solveLimits() const;

  /// From `game`, `zero-based`, `variations`, `encoding`, `pairs` and `file-name`.
  records::ReadSettings readSettings() const;

 private:
  Fields fields_;
  std::string keyPrefix_;
};

}  // namespace kinrow::json
