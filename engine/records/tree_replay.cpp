#include "engine/records/tree_replay.h"

#include <algorithm>

#include <fmt/core.h>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/records/replay.h"
#include "engine/records/text_encoding.h"

namespace kinrow::records {
namespace {

Result resultOfTag(std::string_view text) {
  if (text == "0" || equalsIgnoringCase(text, "draw")) return Result::kDraw;
  if (startsWithIgnoringCase(text, "b")) return Result::kXWins;
  return startsWithIgnoringCase(text, "w") ? Result::kOWins : Result::kOngoing;
}

/// Carries out one node after another. Its Errors number the move.
class NodePlayer {
 public:
  /// `reading` gets the warnings, unless it is null.
  NodePlayer(const Game& game, Reading* reading) : replay_(GameState(game)), reading_(reading) {}

  const Replay& replay() const { return replay_; }
  Result byResignation() const { return byResignation_; }

  void play(const TreeNode& node) {
    if (byResignation_ != Result::kOngoing) return;
    if (!node.tags.empty()) {
      setUp(node);
      playWords(node);
    }
    if (!node.move) return;
    const GameState& state = replay_.state();
    if (*node.move != kPass) {
      giveTurnTo(node.mover);
      replay_.play(*node.move);
    } else if (state.game().isRenju() && node.mover == state.toMove() && !state.isOver()) {
      replay_.play(kPass);
    }
  }

 private:
  [[noreturn]] void refusePoint(std::string_view point) const {
    const Game& game = replay_.game();
    replay_.fail(quote(trim(point)) + (parsePoint(point, game)
                                           ? " is off the " + game.shape() + " board"
                                           : " is not a point, which is two letters"));
  }

  void putStones(std::string_view value, Stone stone, Position& position) const {
    const std::vector<Cell> cells = parsePoints(value, position.game());
    if (cells.empty() && !trim(value).empty()) {
      const size_t colon = value.find(':');
      const bool firstIsBad = parsePoints(value.substr(0, colon), position.game()).empty();
      refusePoint(firstIsBad ? value.substr(0, colon) : value.substr(colon + 1));
    }
    for (const Cell cell : cells) position.put(cell, stone);
  }

  void setUp(const TreeNode& node) {
    Position position = replay_.state().position();
    for (const Tag& tag : node.tags) {
      if (tag.name != "AB" && tag.name != "AW" && tag.name != "AE") continue;
      const Stone stone = tag.name == "AE"   ? Stone::kNone
                          : tag.name == "AB" ? Stone::kX
                                             : Stone::kO;
      putStones(tag.value, stone, position);
      position.setToMove(position.countOf(kX) > position.countOf(kO) ? kO : kX);
    }
    if (const Tag* const turn = node.find("PL")) {
      const std::string side = toLower(trim(turn->value));
      position.setToMove(side == "w" || side == "2" ? kO : kX);
    }
    if (position == replay_.state().position()) return;
    position.setPasses(0);
    replay_.restart(position);
  }

  /// A move that is no cell stays a tag. Little Golem resigns so.
  void playWords(const TreeNode& node) {
    for (const Tag& tag : node.tags) {
      if (tag.name != "B" && tag.name != "W") continue;
      if (!equalsIgnoringCase(trim(tag.value), "resign")) refusePoint(tag.value);
      byResignation_ = winFor(tag.name == "B" ? kO : kX);
    }
  }

  /// A side that moves twice in a row has had a pass in between. Only Renju can record one, and
  /// only one at a time, so otherwise the stones so far become the record's set-up.
  void giveTurnTo(Side side) {
    const GameState& state = replay_.state();
    const bool bothPassed = state.position().passes() > (side == state.toMove() ? 1 : 0);
    if (!bothPassed && (side == state.toMove() || state.isOver())) return;
    if (!bothPassed && state.game().isRenju() && !state.moves().empty()) return replay_.play(kPass);
    if (!state.moves().empty() && reading_ != nullptr) {
      reading_->warn(
          fmt::format("{} before move {}, so the stones up to there are read as a set-up",
                      bothPassed ? "play goes on after two passes"
                                 : state.game().spec() + " has no pass, but there is one",
                      replay_.nextNumber()));
    }
    Position position = state.position();
    position.setToMove(side);
    position.setPasses(0);
    replay_.restart(position);
  }

  Replay replay_;
  Reading* reading_;
  Result byResignation_ = Result::kOngoing;
};

GameTree variationOf(const GameTree& tree, NodeId leaf) {
  GameTree line(tree.game());
  NodeId last = kRoot;
  for (const NodeId node : tree.pathTo(leaf)) {
    if (node != kRoot) last = line.addNode(last);
    line[last].move = tree[node].move;
    line[last].mover = tree[node].mover;
    line[last].line = tree[node].line;
    line[last].tags = tree[node].tags;
  }
  return line;
}

/// Each variation is replayed from the root, so a small file can ask for very much.
void requireModestVariations(const GameTree& tree) {
  constexpr uint64_t kMostItems = 20'000'000;
  std::vector<uint64_t> itemsAbove(tree.size());
  uint64_t items = 0;
  for (NodeId node = kRoot + 1; node < tree.size(); ++node) {
    const TreeNode& parent = tree[tree[node].parent];
    itemsAbove[node] = itemsAbove[tree[node].parent] + (parent.move ? 2 : 1) + parent.tags.size();
    items += tree[node].firstChild == kNoNode ? itemsAbove[node] : 0;
  }
  if (items <= kMostItems) return;
  throw Error(fmt::format("written out, the variations have over {} nodes and values", kMostItems));
}

}  // namespace

GameRecord replayTree(GameTree tree, Reading& reading) {
  NodePlayer player(tree.game(), &reading);
  try {
    for (const NodeId node : tree.pathTo(tree.mainLeaf())) {
      reading.at(tree[node].line);
      player.play(tree[node]);
    }
  } catch (const Error& error) {
    if (!tree.hasVariations() && !tree.isLibrary()) throw;
    reading.warn(fmt::format("the main line is read up to {}", error.what()));
  }
  Result recorded = resultOfTag(tree.header("RE"));
  if (recorded == Result::kOngoing) recorded = player.byResignation();
  GameRecord record = player.replay().finish(recorded);
  const bool hasWinner = recorded == Result::kXWins || recorded == Result::kOWins;
  if (hasWinner && player.replay().state().position().passes() >= 2)
    reading.warn("the file names a winner, but the two passes at its end draw the game");
  record.players = {readableName(tree.header("PB")), readableName(tree.header("PW"))};
  record.comment = readableText(tree.header("GC"));
  if (record.comment.empty()) record.comment = readableText(tree[kRoot].text("C"));
  if (record.comment.empty() && tree.header("TE").size() > 1)
    record.comment = readableText(tree.header("TE"));
  record.tree = std::make_shared<const GameTree>(std::move(tree));
  return record;
}

GameRecord recordOfTree(GameTree tree) {
  const ReadSettings settings;
  const RecordVisitor visitor;
  Reading reading(settings, visitor);
  return replayTree(std::move(tree), reading);
}

void deliverTree(GameTree tree, Reading& reading) {
  if (!reading.settings().variations) {
    return reading.deliver([&] { return replayTree(std::move(tree), reading); });
  }
  try {
    requireModestVariations(tree);
  } catch (const Error& error) {
    return reading.reject(error.what());
  }
  for (NodeId node = kRoot; node < tree.size(); ++node) {
    if (tree[node].firstChild != kNoNode) continue;
    reading.deliver([&] { return replayTree(variationOf(tree, node), reading); });
  }
}

size_t walkTree(const GameTree& tree, const std::function<void(NodeId, const GameState&)>& visit) {
  size_t illegal = 0;
  // The variations that wait, each with the game up to its parent.
  std::vector<std::pair<NodeId, NodePlayer>> waiting{{kRoot, NodePlayer(tree.game(), nullptr)}};
  while (!waiting.empty()) {
    auto [node, player] = std::move(waiting.back());
    waiting.pop_back();
    do {
      if (tree[node].nextSibling != kNoNode) waiting.emplace_back(tree[node].nextSibling, player);
      try {
        player.play(tree[node]);
      } catch (const Error&) {
        ++illegal;
        break;
      }
      visit(node, player.replay().state());
      node = tree[node].firstChild;
    } while (node != kNoNode);
  }
  return illegal;
}

std::shared_ptr<const GameTree> treeOf(const GameRecord& record) {
  if (record.tree) return record.tree;
  GameTree tree(record.game());
  tree[kRoot].add("PB", record.players[kX]);
  tree[kRoot].add("PW", record.players[kO]);
  tree[kRoot].add("RE", resultTagOf(record.result));
  tree[kRoot].add("GC", record.comment);
  if (record.isSetUp()) addSetUp(tree, kRoot, record.start);
  tree.reserve(record.moves.size() + 1);
  NodeId last = kRoot;
  for (size_t ply = 0; ply < record.moves.size(); ++ply) {
    last = tree.addMove(last, record.moverAt(ply), record.moves[ply]);
  }
  return std::make_shared<const GameTree>(std::move(tree));
}

void addSetUp(GameTree& tree, NodeId node, const Position& position) {
  const Game& game = position.game();
  for (const Side side : {kX, kO}) {
    for (int index = 0; index < game.cellCount(); ++index) {
      const Cell cell = game.cellAt(index);
      if (position.holds(cell, side)) tree.addCell(node, side == kX ? "AB" : "AW", cell);
    }
  }
  tree[node].add("PL", position.toMove() == kX ? "B" : "W");
}

std::string_view resultTagOf(Result result) {
  constexpr std::array<std::string_view, 4> kResults{"", "B+", "W+", "0"};
  return kResults[static_cast<size_t>(result)];
}

}  // namespace kinrow::records
