#include "engine/json/tree_form.h"

#include <algorithm>

#include <fmt/core.h>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/game/notation.h"
#include "engine/records/text_encoding.h"
#include "engine/records/tree_replay.h"

namespace kinrow::json {
namespace {

using records::GameTree;
using records::NodeId;
using TreeJson = nlohmann::json;

constexpr auto kMarkShapes = std::to_array<std::pair<std::string_view, std::string_view>>(
    {{"TR", "triangle"}, {"SQ", "square"}, {"CR", "circle"}, {"MA", "cross"}});

/// False for a tag that has no key of its own, or that its key could not give back.
bool addTypedTag(const records::Tag& tag, const Game& game, Json& form) {
  if (tag.name == "C" && !form.contains("comment")) {
    form["comment"] = tag.value;
    return true;
  }
  if (tag.name == records::kSwapTag && tag.value.empty()) {
    form["swap"] = true;
    return true;
  }
  const size_t colon = tag.name == "LB" ? tag.value.find(':') : tag.value.size();
  const std::vector<Cell> cells = records::parsePoints(tag.value.substr(0, colon), game);
  if (colon == std::string::npos || cells.size() != 1) return false;
  const std::string cell = toString(cells.front());
  if (tag.name == records::kOfferTag || tag.name == "5A") {
    form["offers"].push_back(cell);
    return true;
  }
  const auto shape = std::ranges::find(kMarkShapes, tag.name, [](auto pair) { return pair.first; });
  if (tag.name != "LB" && shape == kMarkShapes.end()) return false;
  const std::string text =
      tag.name == "LB" ? tag.value.substr(colon + 1) : std::string(shape->second);
  return form[tag.name == "LB" ? "labels" : "marks"].emplace(cell, text).second;
}

Cell cellOfTreeJson(const std::string& text, const Game& game) {
  const std::optional<Cell> cell = records::parsePoint(text, game);
  if (cell && isDigit(text.back()) && game.contains(*cell)) return *cell;
  throw Error(fmt::format("{} is no cell of the {} board", quote(text), game.shape()));
}

std::string textOfTreeJson(const TreeJson& value) {
  return records::printableText(value.get<std::string>());
}

/// An absent key reads as no items.
const TreeJson& itemsAt(const TreeJson& form, const char* key) {
  static const TreeJson kNone;
  return form.contains(key) ? form.at(key) : kNone;
}

void readNodeNotes(const TreeJson& form, GameTree& tree, NodeId node) {
  for (const TreeJson& tag : itemsAt(form, "tags")) {
    const auto name = tag.at(0).get<std::string>();
    const auto isCapital = [](char c) { return c != toLower(c) || isDigit(c); };
    if (name.empty() || !std::ranges::all_of(name, isCapital))
      throw Error("a tag's name is in capitals, unlike " + quote(name));
    tree[node].tags.push_back({name, textOfTreeJson(tag.at(1))});
  }
  if (form.contains("comment")) tree[node].add("C", textOfTreeJson(form.at("comment")));
  if (form.value("swap", false)) tree[node].tags.push_back({records::kSwapTag, ""});
  for (const TreeJson& offer : itemsAt(form, "offers"))
    tree.addCell(node, records::kOfferTag, cellOfTreeJson(offer.get<std::string>(), tree.game()));
  for (const auto& [cell, text] : itemsAt(form, "labels").items())
    tree.addLabel(node, cellOfTreeJson(cell, tree.game()), textOfTreeJson(text));
  for (const auto& [cell, text] : itemsAt(form, "marks").items()) {
    const auto name = text.get<std::string>();
    const auto shape = std::ranges::find(kMarkShapes, name, [](auto pair) { return pair.second; });
    if (shape == kMarkShapes.end())
      throw Error("a mark is triangle, square, circle or cross, not " + quote(name));
    tree.addCell(node, shape->first, cellOfTreeJson(cell, tree.game()));
  }
}

/// `toMove` has, for each node so far, the side that follows it.
void readNode(const TreeJson& form, GameTree& tree, std::vector<Side>& toMove) {
  NodeId node = records::kRoot;
  Side side = kX;
  if (!toMove.empty()) {
    const TreeJson& parent = form.at("parent");
    if (!parent.is_number_unsigned() || parent >= toMove.size())
      throw Error("its parent must be the index of an earlier node");
    node = tree.addNode(parent.get<NodeId>());
    side = toMove[tree[node].parent];
  }
  readNodeNotes(form, tree, node);
  if (const std::string_view turn = tree[node].text("PL"); !turn.empty())
    side = equalsIgnoringCase(turn, "w") ? kO : kX;
  if (form.contains("move")) {
    if (node == records::kRoot) throw Error("the root has no move");
    const auto move = form.at("move").get<std::string>();
    const std::string letter = form.value("side", std::string(1, letterOf(side)));
    if (letter != "x" && letter != "o") throw Error("a side is x or o, not " + quote(letter));
    tree[node].move = move == "pass" ? kPass : cellOfTreeJson(move, tree.game());
    tree[node].mover = letter == "x" ? kX : kO;
    side = opponent(tree[node].mover);
  }
  toMove.push_back(side);
}

/// The parser's own callback could tell the depth, but with one a list takes quadratic time.
void requireShallowJson(std::string_view text) {
  constexpr int kDeepest = 8;
  int depth = 0;
  bool isInString = false;
  for (size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (c == '\\') ++at;
    if (c == '"') isInString = !isInString;
    if (isInString) continue;
    if (c == ']' || c == '}') --depth;
    if ((c == '[' || c == '{') && ++depth > kDeepest)
      throw Error("a tree's nodes are a flat list, and do not nest");
  }
}

}  // namespace

Json treeAnswer(const GameTree& tree) {
  std::vector<bool> isLegal(tree.size());
  records::walkTree(tree, [&](NodeId node, const GameState&) { isLegal[node] = true; });
  Json nodes = Json::array();
  for (NodeId node = records::kRoot; node < tree.size(); ++node) {
    const records::TreeNode& source = tree[node];
    Json form;
    form["parent"] = node == records::kRoot ? Json() : Json(source.parent);
    if (source.move) {
      form["move"] = toString(*source.move);
      form["side"] = std::string(1, letterOf(source.mover));
    }
    for (const records::Tag& tag : source.tags) {
      if (!addTypedTag(tag, tree.game(), form))
        form["tags"].push_back(Json::array({tag.name, tag.value}));
    }
    if (!isLegal[node]) form["illegal"] = true;
    nodes.push_back(std::move(form));
  }
  return {{"game", tree.game().spec()}, {"library", tree.isLibrary()}, {"nodes", std::move(nodes)}};
}

records::GameRecord parseTree(std::string_view text) {
  if (text.size() > kMaxTreeJsonBytes)
    throw Error(fmt::format("a tree's JSON may hold at most {} MB", kMaxTreeJsonBytes >> 20));
  requireShallowJson(text);
  const TreeJson form = TreeJson::parse(text, nullptr, false);
  if (!form.is_object() || !itemsAt(form, "game").is_string() || !itemsAt(form, "nodes").is_array())
    throw Error("a tree is a JSON object with a game and a list of nodes, not " + quote(text));
  GameTree tree(Game::parse(form.at("game").get<std::string>()));
  std::vector<Side> toMove;
  try {
    for (const TreeJson& node : form.at("nodes")) readNode(node, tree, toMove);
  } catch (const Error& error) {
    throw Error(fmt::format("node {}: {}", toMove.size(), error.what()));
  } catch (const TreeJson::exception& error) {
    const std::string_view cause = error.what();
    throw Error(fmt::format("node {}:{}", toMove.size(), cause.substr(cause.find(']') + 1)));
  }
  if (itemsAt(form, "library") == true && !tree.isLibrary()) tree.markAsLibrary();
  return records::recordOfTree(std::move(tree));
}

}  // namespace kinrow::json
