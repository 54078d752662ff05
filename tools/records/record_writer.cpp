#include "tools/records/record_writer.h"

#include <fmt/core.h>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/game/notation.h"
#include "tools/records/pgn_writer.h"
#include "tools/records/reading.h"
#include "tools/records/sgf_writer.h"

namespace kinrow::records {
namespace {

std::string toMoveList(const GameRecord& record) {
  const std::string moves = toString(record.moves);
  if (!record.isSetUp()) return moves.empty() ? "startpos" : moves;
  return toFen(record.start) + (moves.empty() ? "" : " moves ") + moves;
}

/// Quotes a name that would read as a move, a status, a rule or a header.
std::string psqName(const std::string& name) {
  if (name.empty()) return "?";
  const bool isAmbiguous = toInteger(trim(std::string_view(name).substr(0, name.find(',')))) ||
                           !integersOf(name, ",; \t").empty() || looksLikePsq(name);
  return isAmbiguous ? "'" + name + "'" : name;
}

/// The last line names the rule, as in Gomocup's files. Piskvork stops reading before it.
std::string toPsq(const GameRecord& record) {
  if (record.isSetUp()) throw Error("psq cannot hold set-up stones; SGF can");
  const Game& game = record.game();
  std::string text = fmt::format("Piskvorky {}, 11:11, 0\n", game.shape());
  for (const Cell move : record.moves) {
    text += fmt::format("{},{},0\n", move.column + 1, game.height() - move.row);
  }
  return text + fmt::format("{}\n{}\n-1\n0,{}\n", psqName(record.players[kX]),
                            psqName(record.players[kO]), game.spec());
}

}  // namespace

std::string writeRecord(const GameRecord& record, std::string_view format) {
  if (format == "moves") return toMoveList(record) + "\n";
  if (format == "fen") return toFen(finalState(record).position()) + "\n";
  if (format == "sgf") return toSgf(record);
  if (format == "psq") return toPsq(record);
  if (format == "pgn") return toPgn(record);
  if (format == "svg") return toSvg({&record, 1});
  throw Error("unknown format " + quote(format) + "; there are moves, fen, sgf, psq, pgn and svg");
}

GameState finalState(const GameRecord& record) {
  GameState state(record.start);
  for (const Cell move : record.moves) state.play(move);
  return state;
}

GameRecord recordOf(const GameState& state) {
  return Replay(state).finish();
}

std::string titleOf(const Game& game) {
  // In the order of Variant.
  constexpr std::array<std::string_view, 8> kTitles{
      "Tic-tac-toe",     "m,n,k", "Connect Four", "Freestyle Gomoku",
      "Standard Gomoku", "Renju", "Caro",         "Caro with overlines"};
  const std::string title =
      fmt::format("{} {}", kTitles.at(static_cast<size_t>(game.variant())), game.shape());
  const bool specHasK = splitFields(game.spec(), ':').size() == 3;
  return specHasK ? fmt::format("{}, {} in a row", title, game.k()) : title;
}

std::string_view colourOf(Side side, const Game& game) {
  constexpr std::array<std::array<std::string_view, 2>, 3> kColours{
      {{"X", "O"}, {"Red", "Yellow"}, {"Black", "White"}}};
  return kColours.at(static_cast<size_t>(lookOf(game)))[side];
}

std::string playerOf(Side side, const GameRecord& record) {
  const std::string& name = record.players[side];
  return name.empty() ? std::string(colourOf(side, record.game())) : name;
}

std::string describeResult(Result result, const Game& game) {
  if (result == Result::kOngoing) return "Unfinished";
  if (result == Result::kDraw) return "Draw";
  return fmt::format("{} wins", colourOf(result == Result::kXWins ? kX : kO, game));
}

Look lookOf(const Game& game) {
  if (game.hasGravity()) return Look::kDiscs;
  const bool isMarks = game.variant() == Variant::kTicTacToe || game.variant() == Variant::kMnk;
  return isMarks ? Look::kMarks : Look::kStones;
}

}  // namespace kinrow::records
