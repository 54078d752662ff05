#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "engine/board/game_state.h"
#include "engine/runtime/report.h"

namespace kinrow {

enum class Tone : uint8_t { kGood, kEven, kWarning, kBad, kFaint, kStrong };

/// Colours text for a terminal, or leaves it plain.
class Painter {
 public:
  explicit Painter(bool colours, bool zeroBased = false)
      : colours_(colours), zeroBased_(zeroBased) {}

  /// Colours if stdout is a terminal that can show them and NO_COLOR is not set.
  static Painter forStdout(bool zeroBased);

  bool hasColours() const { return colours_; }

  /// The number under a board's left column.
  int firstColumn() const { return zeroBased_ ? 0 : 1; }

  std::string paint(std::string_view text, Tone tone) const;

 private:
  bool colours_;
  bool zeroBased_;
};

Tone toneOf(const Line& line);

/// "Red" on a coloured board, and "x" on a plain one.
std::string sideAsDrawn(Side side, const Game& game, const Painter& painter);

/// ", Kagetsu (D4)" for a Renju opening that has a name, and otherwise nothing.
std::string openingSuffix(const GameState& state);

/// The board with its coordinates, the last move, the winning line, Renju's forbidden cells, and
/// the value of each of these lines on its cell. It has no last line end.
std::string drawTerminalBoard(const GameState& state, const std::vector<Line>& lines,
                              const Painter& painter);

}  // namespace kinrow
