#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/io/line_reader.h"
#include "engine/records/record_reader.h"

namespace kinrow {

/// One position of a stream.
struct InputItem {
  /// Of a board on several lines, all of them under the first one's number.
  InputLine line;

  /// If the line is part of a board that was refused: those lines, and the cause.
  std::string boardLines{};
  std::string boardFault{};
};

/// Reads a stream line by line, but joins the lines of a board that is drawn on several. It waits
/// for the next line only after one that is no position of its own. A board that is refused comes
/// as its lines again, so that each has its answer.
class BoardGatherer {
 public:
  BoardGatherer(File file, const records::ReadSettings& settings)
      : input_(std::move(file)), settings_(settings) {}

  std::optional<InputItem> next();

 private:
  std::optional<InputLine> nextLine();
  bool beginsBoard(const std::string& line) const;
  bool continuesBoard(const std::string& line, bool isInBrackets) const;

  LineReader input_;
  const records::ReadSettings& settings_;
  std::optional<InputLine> ahead_;

  /// The last comes next.
  std::vector<InputItem> refused_;
};

}  // namespace kinrow
