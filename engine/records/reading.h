#pragma once

#include <optional>
#include <string_view>

#include "engine/records/record_reader.h"

namespace kinrow::records {

struct BoardSize {
  int width = 0;
  int height = 0;
};

constexpr BoardSize kPiskvorkSize{20, 20};

/// What a file says of its game.
struct GameClues {
  /// A spec, a name such as "Renju", or a Gomocup rule number. Other text is passed over.
  std::string_view rule{};
  std::optional<BoardSize> size{};

  /// The size that the format means when it gives none.
  BoardSize usualSize{15, 15};
};

/// The reading of one file.
class Reading {
 public:
  Reading(const ReadSettings& settings, const RecordVisitor& visitor)
      : settings_(settings), visitor_(visitor) {}

  const ReadSettings& settings() const { return settings_; }

  /// The file's word comes first, then the settings, then custom. Throws Error for a bad size.
  Game gameFor(const GameClues& clues) const;

  /// Sets the line that an Error will be reported at.
  void at(size_t line) { line_ = line; }

  /// Hands the visitor the game that `read` returns, or the Error that it throws.
  void deliver(const std::function<GameRecord()>& read);

  /// For the game that is being read, if that is delivered.
  void warn(const std::string& cause) { warnings_.push_back({line_, cause}); }
  void reject(const std::string& cause);

 private:
  const ReadSettings& settings_;
  const RecordVisitor& visitor_;
  size_t line_ = 1;
  std::vector<BadRecord> warnings_;
};

}  // namespace kinrow::records
