#include "engine/records/sgf_writer.h"

#include <utility>

#include <fmt/core.h>

#include "engine/base/error.h"
#include "engine/records/game_guess.h"
#include "engine/records/reading.h"
#include "engine/records/tree_replay.h"

namespace kinrow::records {
namespace {

/// A value that follows another of its name needs no name.
void appendSgfTag(std::string& text, const Tag& tag, std::string_view previousName = "") {
  if (tag.name != previousName) text += tag.name;
  text += '[';
  uint32_t colons = 0;
  for (const char c : tag.value) {
    if (c == ']' || c == '\\' || (c == ':' && colons++ < tag.escapedColons)) text += '\\';
    text += c;
  }
  text += ']';
}

/// Whether a reader that is told nothing would take this RU for the game.
bool ruleMeans(std::string_view rule, const Game& game) {
  const ReadSettings settings;
  const RecordVisitor visitor;
  try {
    return gameOfRule(rule) &&
           Reading(settings, visitor).gameFor({rule, BoardSize{game.width(), game.height()}}) ==
               game;
  } catch (const Error&) {
    return false;
  }
}

std::string sgfRoot(const GameTree& tree, Result result) {
  const Game& game = tree.game();
  std::string size = std::to_string(game.width());
  if (game.height() != game.width()) size += fmt::format(":{}", game.height());
  std::string text = fmt::format("(;FF[4]GM[4]CA[UTF-8]SZ[{}]", size);

  const std::string rule(tree[kRoot].text("RU"));
  const bool keepsRule = ruleMeans(rule, game);
  appendSgfTag(text, {"RU", keepsRule ? rule : game.spec()});
  if (!keepsRule && !rule.empty()) appendSgfTag(text, {kForeignTag, "RU:" + rule});
  std::string_view previous;
  for (const Tag& tag : tree[kRoot].tags) {
    const std::string& name = tag.name;
    if (name == "FF" || name == "GM" || name == "CA" || name == "SZ" || name == "RU") continue;
    appendSgfTag(text, tag, std::exchange(previous, name));
  }
  if (result != Result::kOngoing && tree.header("RE").empty() && !tree.isLibrary()) {
    appendSgfTag(text, {"RE", std::string(resultTagOf(result))});
  }
  return text;
}

void appendSgfNode(std::string& text, const TreeNode& node, const Game& game) {
  text += ';';
  if (node.move)
    text.append(node.mover == kX ? "B[" : "W[").append(toPoint(*node.move, game)) += ']';
  std::string_view previous;
  for (const Tag& tag : node.tags) appendSgfTag(text, tag, std::exchange(previous, tag.name));
}

}  // namespace

std::string toSgf(const GameRecord& record) {
  return toSgf(*treeOf(record), record.result);
}

std::string toSgf(const GameTree& tree, Result result) {
  constexpr size_t kNodesPerLine = 15;
  const auto isVariation = [&](NodeId node) {
    return tree[tree[node].parent].firstChild != tree[tree[node].parent].lastChild;
  };
  std::string text = sgfRoot(tree, result);
  size_t inRow = 0;
  for (NodeId node = tree[kRoot].firstChild; node != kNoNode;) {
    if (isVariation(node)) inRow = 0;
    if (inRow++ % kNodesPerLine == 0) text += isVariation(node) ? "\n(" : "\n";
    appendSgfNode(text, tree[node], tree.game());
    NodeId next = tree[node].firstChild;
    for (; next == kNoNode && node != kRoot; node = tree[node].parent) {
      if (isVariation(node)) text += ')';
      next = tree[node].nextSibling;
    }
    node = next;
  }
  return text + ")\n";
}

}  // namespace kinrow::records
