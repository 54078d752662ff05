#include "engine/records/sgf_writer.h"

#include <fmt/core.h>

namespace kinrow::records {
namespace {

/// Nothing if the text is empty.
std::string sgfText(std::string_view property, std::string_view text) {
  if (text.empty()) return "";
  std::string escaped;
  for (const char c : text) {
    if (c == ']' || c == '\\') escaped += '\\';
    escaped += c;
  }
  return fmt::format("{}[{}]", property, escaped);
}

/// SGF counts rows from the top.
std::string sgfPoint(Cell cell, const Game& game) {
  if (cell == kPass) return "[]";
  return {'[', static_cast<char>('a' + cell.column),
          static_cast<char>('a' + game.height() - 1 - cell.row), ']'};
}

std::string sgfSetUp(const Position& start) {
  const Game& game = start.game();
  std::string text;
  for (const Side side : {kX, kO}) {
    if (start.countOf(side) > 0) text += side == kX ? "AB" : "AW";
    for (int index = 0; index < game.cellCount(); ++index) {
      if (start.holds(game.cellAt(index), side)) text += sgfPoint(game.cellAt(index), game);
    }
  }
  return text + (start.toMove() == kX ? "PL[B]" : "PL[W]");
}

}  // namespace

std::string toSgf(const GameRecord& record) {
  constexpr std::array<std::string_view, 4> kResults{"", "B+", "W+", "0"};
  constexpr size_t kMovesPerLine = 15;
  const Game& game = record.game();
  std::string size = std::to_string(game.width());
  if (game.height() != game.width()) size += fmt::format(":{}", game.height());

  std::string text = fmt::format("(;FF[4]GM[4]CA[UTF-8]SZ[{}]RU[{}]", size, game.spec());
  text += sgfText("PB", record.players[kX]) + sgfText("PW", record.players[kO]);
  text += sgfText("RE", kResults[static_cast<size_t>(record.result)]);
  text += sgfText("GC", record.comment);
  if (record.isSetUp()) text += sgfSetUp(record.start);
  for (size_t ply = 0; ply < record.moves.size(); ++ply) {
    if (ply % kMovesPerLine == 0) text += '\n';
    text += (record.moverAt(ply) == kX ? ";B" : ";W") + sgfPoint(record.moves[ply], game);
  }
  return text + ")\n";
}

}  // namespace kinrow::records
