#include "engine/records/game_tree.h"

#include <algorithm>

#include "engine/base/text.h"

namespace kinrow::records {

const Tag* TreeNode::find(std::string_view name) const {
  const auto found = std::ranges::find(tags, name, &Tag::name);
  return found == tags.end() ? nullptr : &*found;
}

std::string_view TreeNode::text(std::string_view name) const {
  const Tag* const tag = find(name);
  return tag == nullptr ? std::string_view() : tag->value;
}

void TreeNode::add(std::string_view name, std::string_view value) {
  if (!value.empty()) tags.push_back({std::string(name), std::string(value)});
}

void TreeNode::addComment(std::string_view paragraph) {
  const auto comment = std::ranges::find(tags, "C", &Tag::name);
  if (comment == tags.end()) return add("C", paragraph);
  if (paragraph.empty() || comment->value == paragraph) return;
  comment->value.append(comment->value.empty() ? "" : "\n\n") += paragraph;
}

NodeId GameTree::addNode(NodeId parent) {
  const auto node = static_cast<NodeId>(nodes_.size());
  nodes_.push_back({.parent = parent});
  TreeNode& above = nodes_[parent];
  (above.lastChild == kNoNode ? above.firstChild : nodes_[above.lastChild].nextSibling) = node;
  above.lastChild = node;
  return node;
}

NodeId GameTree::addMove(NodeId parent, Side mover, Cell move) {
  KINROW_ASSERT(move == kPass || game_.contains(move));
  const NodeId node = addNode(parent);
  nodes_[node].move = move;
  nodes_[node].mover = mover;
  return node;
}

NodeId GameTree::findMove(NodeId parent, Cell move) const {
  NodeId child = nodes_[parent].firstChild;
  while (child != kNoNode && nodes_[child].move != move) child = nodes_[child].nextSibling;
  return child;
}

NodeId GameTree::mainMove(size_t number) const {
  NodeId node = nodes_[kRoot].firstChild;
  while (node != kNoNode && !(nodes_[node].move && --number == 0)) node = nodes_[node].firstChild;
  return node;
}

NodeId GameTree::mainLeaf() const {
  NodeId node = kRoot;
  while (nodes_[node].firstChild != kNoNode) node = nodes_[node].firstChild;
  return node;
}

bool GameTree::hasVariations() const {
  return std::ranges::any_of(nodes_, [](const auto& node) { return node.nextSibling != kNoNode; });
}

std::vector<NodeId> GameTree::pathTo(NodeId node) const {
  std::vector<NodeId> path{node};
  while (path.back() != kRoot) path.push_back(nodes_[path.back()].parent);
  std::ranges::reverse(path);
  return path;
}

std::string_view GameTree::header(std::string_view name) const {
  NodeId node = kRoot;
  do {
    if (const Tag* const tag = nodes_[node].find(name)) return trim(tag->value);
    node = nodes_[node].firstChild;
  } while (node != kNoNode);
  return {};
}

std::vector<CellLabel> GameTree::labelsAt(NodeId node) const {
  std::vector<CellLabel> labels;
  for (const Tag& tag : nodes_[node].tags) {
    const size_t colon = tag.name == "LB" ? tag.value.find(':') : std::string::npos;
    if (colon == std::string::npos) continue;
    for (const Cell cell : parsePoints(std::string_view(tag.value).substr(0, colon), game_)) {
      labels.push_back({cell, tag.value.substr(colon + 1)});
    }
  }
  return labels;
}

void GameTree::addLabel(NodeId node, Cell cell, std::string_view text) {
  if (!text.empty()) nodes_[node].add("LB", toPoint(cell, game_).append(":").append(text));
}

std::vector<Cell> GameTree::cellsAt(NodeId node, std::string_view name) const {
  std::vector<Cell> cells;
  for (const Tag& tag : nodes_[node].tags) {
    if (tag.name != name) continue;
    for (const Cell cell : parsePoints(tag.value, game_)) {
      if (std::ranges::count(cells, cell) == 0) cells.push_back(cell);
    }
  }
  return cells;
}

void GameTree::addCell(NodeId node, std::string_view name, Cell cell) {
  nodes_[node].add(name, toPoint(cell, game_));
}

std::vector<Cell> GameTree::offersAt(NodeId node) const {
  return cellsAt(node, nodes_[node].find("5A") != nullptr ? "5A" : kOfferTag);
}

bool GameTree::isLibrary() const {
  return nodes_[kRoot].find(kLibraryTag) != nullptr ||
         (header("PB").empty() && header("PW").empty() && header("RE").empty() && hasVariations());
}

void GameTree::markAsLibrary() {
  if (nodes_[kRoot].find(kLibraryTag) == nullptr) nodes_[kRoot].add(kLibraryTag, "1");
}

std::string toPoint(Cell cell, const Game& game) {
  if (cell == kPass) return "";
  return {static_cast<char>('a' + cell.column),
          static_cast<char>('a' + game.height() - 1 - cell.row)};
}

std::optional<Cell> parsePoint(std::string_view point, const Game& game) {
  point = trim(point);
  if (point.size() < 2 || point.size() > 3 || !isLetter(point[0])) return std::nullopt;
  const int column = toLower(point[0]) - 'a';
  if (point.size() == 2 && isLetter(point[1])) {
    return Cell{column, game.height() - 1 - (toLower(point[1]) - 'a')};
  }
  const std::optional<int64_t> number = toInteger(point.substr(1));
  if (!number || !isDigit(point[1])) return std::nullopt;
  return Cell{column, static_cast<int>(*number) - 1};
}

std::vector<Cell> parsePoints(std::string_view value, const Game& game) {
  const size_t colon = value.find(':');
  const std::optional<Cell> a = parsePoint(value.substr(0, colon), game);
  const std::optional<Cell> b = parsePoint(value.substr(colon + 1), game);
  std::vector<Cell> cells;
  if (!a || !b || !game.contains(*a) || !game.contains(*b)) return cells;
  for (int row = std::min(a->row, b->row); row <= std::max(a->row, b->row); ++row) {
    for (int column = std::min(a->column, b->column); column <= std::max(a->column, b->column);
         ++column) {
      cells.push_back({column, row});
    }
  }
  return cells;
}

}  // namespace kinrow::records
