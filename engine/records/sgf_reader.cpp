#include <algorithm>

#include <fmt/core.h>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/records/formats.h"
#include "engine/records/game_guess.h"
#include "engine/records/replay.h"
#include "engine/records/sgf_tree.h"
#include "engine/records/text_encoding.h"

namespace kinrow::records {
namespace {

/// The nodes from the root to one leaf.
class SgfLine {
 public:
  SgfLine(const SgfTree& tree, size_t leaf) : nodes_(tree[leaf].depth + 1) {
    for (size_t at = leaf, left = nodes_.size(); left > 0; at = tree[at].parent) {
      nodes_[--left] = &tree[at];
    }
  }

  const std::vector<const SgfNode*>& nodes() const { return nodes_; }

  /// The first value of this name, as written; some programs put game properties below the root.
  std::string_view raw(std::string_view name) const {
    for (const SgfNode* node : nodes_) {
      if (const SgfProperty* property = node->find(name)) return trim(property->value);
    }
    return {};
  }

 private:
  std::vector<const SgfNode*> nodes_;
};

/// Decodes first, because a backslash byte may be half of a character.
std::string sgfPlainText(std::string_view raw, std::string_view charset) {
  const std::string escaped = readableText(raw, charset);
  std::string text;
  for (size_t at = 0; at < escaped.size(); ++at) {
    const bool isEscape = escaped[at] == '\\' && at + 1 < escaped.size();
    if (isEscape && escaped[++at] == '\n') continue;
    text += escaped[at];
  }
  return text;
}

Game sgfGame(const SgfLine& line, Reading& reading) {
  // Programs for five in a row also write 1, which is Go, and 5.
  const std::string_view type = line.raw("GM");
  if (!type.empty() && type != "1" && type != "4" && type != "5") {
    throw Error("GM " + quote(type) + " is another game; five in a row is GM[4]");
  }
  GameClues clues{line.raw("RU")};
  const bool isGiven = reading.settings().game.has_value();
  // RenjuBase names the opening rule in the game's title.
  if (clues.rule.empty() && !isGiven && namesRenjuOpeningRule(line.raw("GN"))) clues.rule = "renju";
  if (const std::string_view size = line.raw("SZ"); !size.empty()) {
    const auto side = [](std::string_view text) {
      return static_cast<int>(parseInteger("a side in SZ", trim(text), 1, kMaxBoardSide));
    };
    const size_t colon = size.find_first_of(":xX");
    clues.size = {side(size.substr(0, colon)), side(size.substr(colon + 1))};
  }
  const Game game = reading.gameFor(clues);
  if (!clues.rule.empty() && !gameOfRule(clues.rule)) {
    reading.warn(fmt::format("the rule {} is not known, so it is read as {}{}",
                             quote(readableText(clues.rule, line.raw("CA"))), game.spec(),
                             isGiven ? "" : "; --game names another"));
  }
  return game;
}

Result sgfResult(std::string_view text) {
  if (text == "0" || equalsIgnoringCase(text, "draw")) return Result::kDraw;
  if (startsWithIgnoringCase(text, "b")) return Result::kXWins;
  return startsWithIgnoringCase(text, "w") ? Result::kOWins : Result::kOngoing;
}

Cell sgfCell(std::string_view point, const Replay& replay) {
  point = trim(point);
  if (point.size() != 2 || !isLetter(point[0]) || !isLetter(point[1])) {
    replay.fail(quote(point) + " is not a point, which is two letters");
  }
  const Cell cell{toLower(point[0]) - 'a', replay.game().height() - 1 - (toLower(point[1]) - 'a')};
  if (!replay.game().contains(cell)) {
    replay.fail(fmt::format("{} is off the {} board", quote(point), replay.game().shape()));
  }
  return cell;
}

/// The value is a point, or two corners of a rectangle, as in `aa:cc`.
void putSgfStones(std::string_view value, Stone stone, Position& position, const Replay& replay) {
  if (trim(value).empty()) return;
  const size_t colon = value.find(':');
  const Cell a = sgfCell(value.substr(0, colon), replay);
  const Cell b = sgfCell(value.substr(colon + 1), replay);
  for (int row = std::min(a.row, b.row); row <= std::max(a.row, b.row); ++row) {
    for (int column = std::min(a.column, b.column); column <= std::max(a.column, b.column);
         ++column) {
      position.put({column, row}, stone);
    }
  }
}

void applySgfSetUp(const SgfNode& node, Replay& replay, Reading& reading) {
  Position position = replay.state().position();
  for (const SgfProperty& property : node.properties) {
    if (property.name != "AB" && property.name != "AW" && property.name != "AE") continue;
    reading.at(property.line);
    const Stone stone = property.name == "AE"   ? Stone::kNone
                        : property.name == "AB" ? Stone::kX
                                                : Stone::kO;
    putSgfStones(property.value, stone, position, replay);
    position.setToMove(position.countOf(kX) > position.countOf(kO) ? kO : kX);
  }
  if (const SgfProperty* turn = node.find("PL")) {
    const std::string side = toLower(trim(turn->value));
    position.setToMove(side == "w" || side == "2" ? kO : kX);
  }
  if (position == replay.state().position()) return;
  position.setPasses(0);
  replay.restart(position);
}

bool isSgfPass(std::string_view point, const Game& game) {
  const bool hasCellTt = game.contains({'t' - 'a', 't' - 'a'});
  return trim(point).empty() || (equalsIgnoringCase(point, "tt") && !hasCellTt);
}

/// A side that moves twice in a row has had a pass in between. Only Renju can record one, and only
/// one at a time, so otherwise the stones so far become the record's set-up.
void giveTurnTo(Side side, Replay& replay, Reading& reading) {
  const GameState& state = replay.state();
  const bool bothPassed = state.position().passes() > (side == state.toMove() ? 1 : 0);
  if (!bothPassed && (side == state.toMove() || state.isOver())) return;
  if (!bothPassed && replay.game().isRenju() && !state.moves().empty()) return replay.play(kPass);
  if (!state.moves().empty()) {
    reading.warn(fmt::format("{} before move {}, so the stones up to there are read as a set-up",
                             bothPassed ? "play goes on after two passes"
                                        : replay.game().spec() + " has no pass, but there is one",
                             replay.nextNumber()));
  }
  Position position = state.position();
  position.setToMove(side);
  position.setPasses(0);
  replay.restart(position);
}

/// Returns the result if a side resigns, as it does in Little Golem's files.
Result playSgfMoves(const SgfLine& line, Replay& replay, Reading& reading) {
  for (const SgfNode* node : line.nodes()) {
    applySgfSetUp(*node, replay, reading);
    for (const SgfProperty& move : node->properties) {
      if (move.name != "B" && move.name != "W") continue;
      reading.at(move.line);
      const Side side = move.name == "B" ? kX : kO;
      if (equalsIgnoringCase(trim(move.value), "resign")) return winFor(opponent(side));
      if (!isSgfPass(move.value, replay.game())) {
        const Cell cell = sgfCell(move.value, replay);
        giveTurnTo(side, replay, reading);
        replay.play(cell);
      } else if (replay.game().isRenju() && side == replay.state().toMove() &&
                 !replay.state().isOver()) {
        replay.play(kPass);
      }
    }
  }
  return Result::kOngoing;
}

GameRecord replaySgf(const SgfLine& line, Reading& reading) {
  Replay replay{GameState(sgfGame(line, reading))};
  const Result byResignation = playSgfMoves(line, replay, reading);
  Result recorded = sgfResult(line.raw("RE"));
  if (recorded == Result::kOngoing) recorded = byResignation;
  GameRecord record = replay.finish(recorded);
  const bool hasWinner = recorded == Result::kXWins || recorded == Result::kOWins;
  if (hasWinner && replay.state().position().passes() >= 2)
    reading.warn("the file names a winner, but the two passes at its end draw the game");
  const auto text = [&](std::string_view raw) { return sgfPlainText(raw, line.raw("CA")); };
  record.players = {readableName(text(line.raw("PB"))), readableName(text(line.raw("PW")))};
  const SgfProperty* rootComment = line.nodes().front()->find("C");
  record.comment = text(line.raw("GC"));
  if (record.comment.empty()) record.comment = text(rootComment ? rootComment->value : "");
  if (record.comment.empty())
    record.comment = text(line.raw("TE").size() > 1 ? line.raw("TE") : "");
  return record;
}

/// Each variation is replayed from the root, so a small file can ask for very much.
void requireModestVariations(const SgfTree& tree) {
  constexpr size_t kMostItems = 20'000'000;
  size_t items = 0;
  for (const SgfNode& node : tree) items += node.isLeaf ? node.itemsAbove : 0;
  if (items <= kMostItems) return;
  throw Error(fmt::format("written out, the variations have over {} nodes and values", kMostItems));
}

}  // namespace

bool looksLikeSgf(std::string_view text) {
  return SgfScanner(text).findGame();
}

void readSgf(std::string_view text, Reading& reading) {
  SgfScanner scanner(text);
  while (scanner.findGame()) {
    const size_t firstLine = scanner.line();
    SgfTree tree;
    try {
      tree = scanner.takeGame();
      if (reading.settings().variations) requireModestVariations(tree);
    } catch (const Error& error) {
      reading.at(scanner.line());
      reading.reject(error.what());
      continue;
    }
    for (size_t node = 0; node < tree.size(); ++node) {
      if (!tree[node].isLeaf) continue;
      reading.at(firstLine);
      reading.deliver([&] { return replaySgf(SgfLine(tree, node), reading); });
      if (!reading.settings().variations) break;
    }
  }
}

}  // namespace kinrow::records
