// PlayOK writes Swap2 games as PGN whose words take turns between two seats. The tags call seat 1
// Black, whichever colour it ends up with.

#include <algorithm>

#include <fmt/core.h>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/records/opening_tags.h"
#include "engine/records/pgn_game.h"
#include "engine/records/text_encoding.h"
#include "engine/records/tokens.h"
#include "engine/records/tree_replay.h"

namespace kinrow::records {
namespace {

Game playOkGame(const PgnGame& pgn, const Reading& reading) {
  constexpr std::string_view kGomokuType = "61";
  const std::vector<std::string_view> fields = splitFields(pgn.tag("gametype"), ',');
  if (!fields[0].empty() && trim(fields[0]) != kGomokuType) {
    throw Error("PlayOK's game type " + quote(fields[0]) + " is not Gomoku, which is 61");
  }
  GameClues clues{reading.settings().game ? "" : "standard"};
  if (fields.size() > 1) {
    const auto side = static_cast<int>(parseInteger("the size", trim(fields[1]), 1, kMaxBoardSide));
    clues.size = {side, side};
  }
  return reading.gameFor(clues);
}

bool isColourWord(const PgnMove& word) {
  return equalsIgnoringCase(word.text, "black") || equalsIgnoringCase(word.text, "white");
}

/// Returns whether seat 1 ends up with White.
bool addPlayOkMoves(std::span<const PgnMove> words, GameTree& tree, Reading& reading) {
  const size_t choice = std::ranges::find_if(words, isColourWord) - words.begin();
  const bool hasChoice = choice < words.size();
  const bool picksBlack = hasChoice && equalsIgnoringCase(words[choice].text, "black");
  bool isSwapped = false;
  NodeId node = kRoot;
  size_t plies = 0;
  for (size_t turn = 0; turn < words.size(); ++turn) {
    const auto& [word, line] = words[turn];
    if (turn == choice) {
      isSwapped = picksBlack == (turn % 2 == 1);
      if (isSwapped) markSwap(tree, plies);
      continue;
    }
    // Up to White's first move after the choice, a turn without a stone only hands over.
    const bool isHandOver = hasChoice ? turn <= choice + (picksBlack ? 0 : 1) : turn == 5;
    if (word == "pass" && isHandOver) continue;
    const std::optional<Cell> cell = word == "pass" ? kPass : parsePoint(word, tree.game());
    if (!cell || (cell != kPass && !tree.game().contains(*cell))) {
      reading.at(line);
      throw Error(fmt::format("move {}: {} is no cell of the board", plies + 1, quote(word)));
    }
    node = tree.addMove(node, plies++ % 2 == 0 ? kX : kO, *cell);
    tree[node].line = line;
  }
  if (hasChoice) tree[kRoot].add(kOpeningRuleTag, "swap2");
  return isSwapped;
}

/// The site records a move that was made before the player saw the five.
bool endsAfterTheEnd(const GameTree& tree) {
  bool wasOver = false;
  walkTree(tree, [&](NodeId node, const GameState& state) {
    if (node + 2 == tree.size()) wasOver = state.isOver();
  });
  return wasOver;
}

}  // namespace

bool isPlayOkGame(const PgnGame& pgn) {
  const bool isFromSite = toLower(pgn.tag("site")).find("playok") != std::string::npos;
  return pgn.tag("variant").empty() && (isFromSite || pgn.tag("gametype").starts_with("61,"));
}

GameRecord replayPlayOk(const PgnGame& pgn, Reading& reading) {
  GameTree tree(playOkGame(pgn, reading));
  const bool isSwapped = addPlayOkMoves(pgn.moves, tree, reading);
  if (endsAfterTheEnd(tree)) {
    reading.at(pgn.moves.back().line);
    reading.warn(quote(pgn.moves.back().text) +
                 " comes after the end of the game, and is left out");
    tree = GameTree(tree.game());
    addPlayOkMoves(std::span(pgn.moves).first(pgn.moves.size() - 1), tree, reading);
  }
  TreeNode& root = tree[kRoot];
  root.add("PB", readableName(pgn.tag(isSwapped ? "white" : "black")));
  root.add("PW", readableName(pgn.tag(isSwapped ? "black" : "white")));
  Result result = pgn.result.value_or(resultOfToken(pgn.tag("result")).value_or(Result::kOngoing));
  if (isSwapped && (result == Result::kXWins || result == Result::kOWins))
    result = winFor(result == Result::kXWins ? kO : kX);
  root.add("RE", resultTagOf(result));
  addPgnTags(pgn, tree);
  for (Tag& tag : root.tags) {
    if (!isSwapped && (tag.name == "BR" || tag.name == "WR"))
      tag.name = tag.name == "BR" ? "WR" : "BR";
  }
  return replayTree(std::move(tree), reading);
}

}  // namespace kinrow::records
