#include "engine/records/presentation.h"

#include <fmt/core.h>

#include "engine/base/text.h"
#include "engine/game/opening_names.h"

namespace kinrow::records {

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

std::string titleOf(const GameRecord& record) {
  const std::string opening = openingNameOf(record);
  return titleOf(record.game()) + (opening.empty() ? "" : ", ") + opening;
}

std::string openingNameOf(const GameRecord& record) {
  return record.isSetUp() ? "" : kinrow::openingNameOf(record.game(), record.moves);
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
