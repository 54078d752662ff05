#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/records/formats.h"
#include "engine/records/game_guess.h"
#include "engine/records/legacy_text.h"
#include "engine/records/sgf_tree.h"
#include "engine/records/text_encoding.h"
#include "engine/records/tree_replay.h"

namespace kinrow::records {
namespace {

/// The first value of this name on the main line, as written; some programs put game properties
/// below the root.
std::string_view sgfHeader(const SgfTree& tree, std::string_view name) {
  for (const SgfNode& node : tree) {
    if (const SgfProperty* property = node.find(name)) return trim(property->value);
    if (node.isLeaf) break;
  }
  return {};
}

bool isSgfMove(const SgfProperty& property) {
  return property.name == "B" || property.name == "W";
}

void requireFiveInARow(const SgfTree& tree, const Reading& reading) {
  // Programs for five in a row also write 1, which is Go, and 5.
  const std::string_view type = sgfHeader(tree, "GM");
  if (!type.empty() && type != "1" && type != "4" && type != "5") {
    throw Error("GM " + quote(type) + " is another game; five in a row is GM[4]");
  }
  // Little Golem has no GM, and begins EV with the game's name.
  const std::string event = toLower(sgfHeader(tree, "EV"));
  const bool isLittleGolem =
      toLower(sgfHeader(tree, "SO")).find("littlegolem") != std::string::npos;
  const bool isOurs = event.empty() || event == "null" || event.starts_with("gomoku");
  if (isLittleGolem && type.empty() && !isOurs && !reading.settings().game) {
    throw Error("Little Golem's " + quote(event.substr(0, event.find('.'))) +
                " is not Gomoku; if it is a game that Kinrow knows, give --game");
  }
}

Game sgfGame(const SgfTree& tree, Reading& reading) {
  requireFiveInARow(tree, reading);
  GameClues clues{sgfHeader(tree, "RU")};
  const bool isGiven = reading.settings().game.has_value();
  // RenjuBase names the opening rule in the game's title.
  if (clues.rule.empty() && !isGiven && namesRenjuOpeningRule(sgfHeader(tree, "GN")))
    clues.rule = "renju";
  if (const std::string_view size = sgfHeader(tree, "SZ"); !size.empty()) {
    const auto side = [](std::string_view text) {
      return static_cast<int>(parseInteger("a side in SZ", trim(text), 1, kMaxBoardSide));
    };
    const size_t colon = size.find_first_of(":xX");
    clues.size = {side(size.substr(0, colon)), side(size.substr(colon + 1))};
  }
  const Game game = reading.gameFor(clues);
  if (!clues.rule.empty() && !gameOfRule(clues.rule)) {
    reading.warn(fmt::format("the rule {} is not known, so it is read as {}{}",
                             quote(readableText(clues.rule, sgfHeader(tree, "CA"))), game.spec(),
                             isGiven ? "" : "; --game names another"));
  }
  return game;
}

/// After `swap` as a move, B and W may go on naming the players, who now hold each other's colour.
void readSwapAsTag(SgfTree& tree) {
  SgfProperty* swap = nullptr;
  std::string swapper;
  bool namesPlayers = false;
  for (SgfNode& node : tree) {
    for (SgfProperty& property : node.properties) {
      if (!isSgfMove(property)) continue;
      if (swap == nullptr && equalsIgnoringCase(trim(property.value), "swap")) {
        swapper = std::exchange(property.name, kSwapTag);
        property.value = "";
        swap = &property;
      } else if (swap != nullptr) {
        if (!swapper.empty()) namesPlayers = std::exchange(swapper, "") != property.name;
        if (namesPlayers) property.name = property.name == "B" ? "W" : "B";
      }
    }
  }
  if (!namesPlayers) return;
  for (SgfProperty& property : tree.front().properties) {
    std::string& name = property.name;
    if (name == "PB" || name == "PW") name = name == "PB" ? "PW" : "PB";
    if (name != "RE" || !isLetter(property.value.empty() ? ' ' : property.value[0])) continue;
    if (toLower(property.value[0]) == 'b') {
      property.value = "W+";
    } else if (toLower(property.value[0]) == 'w') {
      property.value = "B+";
    }
  }
}

/// One value is often too short to tell a charset by.
std::string sgfCharset(const SgfTree& tree) {
  std::string legacy;
  for (const SgfNode& node : tree) {
    for (const SgfProperty& property : node.properties) {
      if (!isUtf8(property.value)) legacy.append(property.value) += ' ';
    }
  }
  return legacy.empty() ? "" : legacyCharsetOf(legacy, sgfHeader(tree, "CA"));
}

/// Decodes first, because a backslash byte may be half of a character.
Tag sgfTag(const SgfProperty& property, const std::string& charset) {
  // A label of one Chinese character is often valid UTF-8 by chance.
  const bool isLegacy = !isUtf8(property.value) || (property.name == "LB" && !charset.empty());
  const std::string escaped =
      printableText(isLegacy ? decodeLegacy(property.value, charset) : property.value);
  Tag tag{property.name, ""};
  bool inFirstHalf = true;
  for (size_t at = 0; at < escaped.size(); ++at) {
    const bool isEscape = escaped[at] == '\\' && at + 1 < escaped.size();
    if (isEscape && escaped[++at] == '\n') continue;
    tag.value += escaped[at];
    if (escaped[at] != ':') continue;
    inFirstHalf = inFirstHalf && isEscape;
    tag.escapedColons += inFirstHalf ? 1 : 0;
  }
  return tag;
}

std::optional<Cell> sgfMove(std::string_view point, const Game& game) {
  const bool hasCellTt = game.contains({'t' - 'a', 't' - 'a'});
  point = trim(point);
  if (point.empty() || equalsIgnoringCase(point, "pass")) return kPass;
  if (equalsIgnoringCase(point, "tt") && !hasCellTt) return kPass;
  const std::optional<Cell> cell = parsePoint(point, game);
  return cell && game.contains(*cell) ? cell : std::nullopt;
}

/// Some programs write no `;` between moves, so one node of the file may make several.
GameTree gameTreeOf(const SgfTree& nodes, const Game& game) {
  const std::string charset = sgfCharset(nodes);
  GameTree tree(game);
  tree.reserve(nodes.size());
  std::vector<NodeId> ends;
  for (const SgfNode& source : nodes) {
    const bool isRoot = ends.empty();
    NodeId node = isRoot ? kRoot : tree.addNode(ends[source.parent]);
    bool takesMove = !isRoot;
    tree[node].line = source.properties.empty() ? source.line : source.properties.front().line;
    for (const SgfProperty& property : source.properties) {
      if (!isSgfMove(property)) {
        tree[isRoot ? kRoot : node].tags.push_back(sgfTag(property, charset));
        continue;
      }
      if (!std::exchange(takesMove, false)) node = tree.addNode(node);
      tree[node].line = property.line;
      tree[node].mover = property.name == "B" ? kX : kO;
      tree[node].move = sgfMove(property.value, game);
      if (!tree[node].move) tree[node].tags.push_back(sgfTag(property, charset));
    }
    ends.push_back(node);
  }
  return tree;
}

GameTree takeSgfGame(SgfScanner& scanner, Reading& reading) {
  const size_t firstLine = scanner.line();
  SgfTree nodes;
  try {
    nodes = scanner.takeGame();
  } catch (const Error&) {
    reading.at(scanner.line());
    throw;
  }
  reading.at(firstLine);
  readSwapAsTag(nodes);
  return gameTreeOf(nodes, sgfGame(nodes, reading));
}

}  // namespace

bool looksLikeSgf(std::string_view text) {
  return SgfScanner(text).findGame();
}

void readSgf(std::string_view text, Reading& reading) {
  for (SgfScanner scanner(text); scanner.findGame();) {
    std::optional<GameTree> tree;
    try {
      tree = takeSgfGame(scanner, reading);
    } catch (const Error& error) {
      reading.reject(error.what());
    }
    if (tree) deliverTree(std::move(*tree), reading);
  }
}

}  // namespace kinrow::records
