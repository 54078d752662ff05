#include "tools/display/terminal_board.h"

#include <algorithm>
#include <cstdlib>

#include <fmt/core.h>

#include "engine/records/presentation.h"
#include "engine/records/replay.h"
#include "engine/study/move_value.h"
#include "tools/platform/console.h"

namespace kinrow {
namespace {

/// Numbers in the 256-colour table of terminals.
struct TerminalPalette {
  int board;
  int empty;
  std::array<int, 2> stone;
  std::array<std::string_view, 2> glyph;
};

// In the order of records::Look.
constexpr std::array<TerminalPalette, 3> kTerminalPalettes{{
    {236, 243, {203, 75}, {"X", "O"}},
    {18, 69, {203, 226}, {"●", "●"}},
    {137, 58, {16, 231}, {"●", "●"}},
}};

constexpr int kWinningBackground = 28;
constexpr int kForbiddenColour = 124;

/// Draws the cells of one board, each as wide as the next.
class CellPainter {
 public:
  CellPainter(const GameState& state, const std::vector<Line>& lines, bool colours)
      : state_(state),
        lines_(lines),
        colours_(colours),
        palette_(kTerminalPalettes.at(static_cast<size_t>(records::lookOf(state.game())))),
        winning_(state.winningLine()),
        forbidden_(state.isOver() ? std::vector<Cell>() : state.forbiddenCells()) {}

  /// A value has three characters, and needs a blank before its neighbour.
  std::string_view gap() const { return lines_.empty() ? "" : " "; }

  std::string draw(Cell cell) const {
    if (const auto line = std::ranges::find(lines_, cell, &Line::move); line != lines_.end()) {
      return value(*line);
    }
    if (!state_.position().isEmpty(cell)) return stone(cell);
    if (std::ranges::count(forbidden_, cell) > 0) return ink(" * ", kForbiddenColour);
    return ink(colours_ ? " · " : " . ", palette_.empty);
  }

 private:
  std::string ink(std::string_view text, int colour, std::optional<int> background = {}) const {
    if (!colours_) return std::string(text).append(gap());
    return fmt::format("\033[1;38;5;{};48;5;{}m{}\033[48;5;{}m{}", colour,
                       background.value_or(palette_.board), text, palette_.board, gap());
  }

  std::string value(const Line& line) const {
    constexpr std::array<int, 4> kBackgrounds{28, 240, 130, 88};  // by Tone
    const std::string text = study::abbreviateValue(line);
    // A distance of three digits would push the row out of line.
    return ink(fmt::format("{:^3}", text.size() > 3 ? text.substr(0, 1) : text), 231,
               kBackgrounds.at(static_cast<size_t>(toneOf(line))));
  }

  std::string stone(Cell cell) const {
    const Side side = state_.position().holds(cell, kX) ? kX : kO;
    const bool wins = std::ranges::count(winning_, cell) > 0;
    const bool isLast = !state_.moves().empty() && state_.moves().back() == cell;
    const std::string glyph = colours_ ? std::string(palette_.glyph[side])
                              : wins   ? std::string(side == kX ? "X" : "O")
                                       : std::string(1, letterOf(side));
    const std::string_view frame = wins ? "[]" : isLast ? "()" : "  ";
    return ink(frame[0] + glyph + frame[1], palette_.stone[side],
               wins ? kWinningBackground : palette_.board);
  }

  const GameState& state_;
  const std::vector<Line>& lines_;
  bool colours_;
  TerminalPalette palette_;
  std::vector<Cell> winning_;
  std::vector<Cell> forbidden_;
};

}  // namespace

Painter Painter::forStdout(bool zeroBased) {
  const char* const noColour = std::getenv("NO_COLOR");
  return Painter(terminalHasColours() && (noColour == nullptr || *noColour == '\0'), zeroBased);
}

std::string Painter::paint(std::string_view text, Tone tone) const {
  constexpr std::array<std::string_view, 6> kCodes{"32", "39", "33", "31", "2", "1"};  // by Tone
  if (!colours_) return std::string(text);
  return fmt::format("\033[{}m{}\033[0m", kCodes.at(static_cast<size_t>(tone)), text);
}

Tone toneOf(const Line& line) {
  const double share = study::winProbabilityOf(line);
  if (share >= 0.6) return Tone::kGood;
  if (share >= 0.4) return Tone::kEven;
  return share >= 0.2 ? Tone::kWarning : Tone::kBad;
}

std::string openingSuffix(const GameState& state) {
  const std::string name = records::openingNameOf(records::recordOf(state));
  return name.empty() ? "" : ", " + name;
}

std::string sideAsDrawn(Side side, const Game& game, const Painter& painter) {
  return painter.hasColours() ? std::string(records::colourOf(side, game))
                              : std::string(1, letterOf(side));
}

std::string drawTerminalBoard(const GameState& state, const std::vector<Line>& lines,
                              const Painter& painter) {
  const Game& game = state.game();
  const CellPainter cells(state, lines, painter.hasColours());
  const auto footer = [&](const auto& labelOf) {
    std::string text = "   ";
    for (int column = 0; column < game.width(); ++column) {
      text += fmt::format("{:>2} {}", labelOf(column), cells.gap());
    }
    return painter.paint(text.erase(text.find_last_not_of(' ') + 1), Tone::kFaint);
  };

  std::string text;
  for (int row = game.height() - 1; row >= 0; --row) {
    text += painter.paint(fmt::format("{:>2} ", row + 1), Tone::kFaint);
    for (int column = 0; column < game.width(); ++column) text += cells.draw({column, row});
    if (painter.hasColours()) text += "\033[0m";
    text.erase(text.find_last_not_of(' ') + 1) += '\n';
  }
  text += footer([](int column) { return static_cast<char>('a' + column); });
  if (game.hasGravity())
    text += '\n' + footer([&](int column) { return column + painter.firstColumn(); });
  return text;
}

}  // namespace kinrow
