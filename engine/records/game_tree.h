#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/game/game.h"

namespace kinrow::records {

/// One value of a property, under its SGF name whatever the file's format. `AB[aa][bb]` is two.
struct Tag {
  std::string name;

  /// UTF-8, with no escapes.
  std::string value;

  /// How many colons belong to the first half of a value such as `AP[name:version]`.
  uint32_t escapedColons = 0;

  friend bool operator==(const Tag&, const Tag&) = default;
};

// The tags that SGF itself does not define. docs/records.md describes them.
constexpr const char* kOfferTag = "FA";
constexpr const char* kSwapTag = "SW";
constexpr const char* kOpeningRuleTag = "OR";
constexpr const char* kClaimTag = "KC";
constexpr const char* kLibraryTag = "KL";
constexpr const char* kForeignTag = "KT";

using NodeId = uint32_t;
constexpr NodeId kRoot = 0;

/// The root is nobody's child or sibling.
constexpr NodeId kNoNode = kRoot;

struct TreeNode {
  NodeId parent = kRoot;
  NodeId firstChild = kNoNode;
  NodeId lastChild = kNoNode;
  NodeId nextSibling = kNoNode;

  /// On the board or a pass, but not yet judged: players' libraries hold illegal moves too.
  std::optional<Cell> move{};
  Side mover = kX;

  /// Where its file has it, for messages.
  uint32_t line = 1;
  std::vector<Tag> tags{};

  const Tag* find(std::string_view name) const;

  /// The first value of this name, or "".
  std::string_view text(std::string_view name) const;

  /// Does nothing if the value is empty.
  void add(std::string_view name, std::string_view value);

  /// Adds a paragraph to the comment, unless it is there already.
  void addComment(std::string_view paragraph);
};

/// Text that is shown on a cell.
struct CellLabel {
  Cell cell;
  std::string text;
};

/// A game with its variations, and all that its file says of them. Each first child continues the
/// main line, and a node comes after its parent. The root has no move.
class GameTree {
 public:
  explicit GameTree(const Game& game) : game_(game), nodes_(1) {}

  const Game& game() const { return game_; }
  size_t size() const { return nodes_.size(); }
  void reserve(size_t nodes) { nodes_.reserve(nodes); }
  TreeNode& operator[](NodeId node) { return nodes_[node]; }
  const TreeNode& operator[](NodeId node) const { return nodes_[node]; }

  /// These add a last child.
  NodeId addNode(NodeId parent);
  NodeId addMove(NodeId parent, Side mover, Cell move);

  /// The first child that has this move, or kNoNode.
  NodeId findMove(NodeId parent, Cell move) const;

  /// The node of the main line's move `number`, from 1; or kNoNode.
  NodeId mainMove(size_t number) const;
  NodeId mainLeaf() const;
  bool hasVariations() const;

  /// From the root to the node.
  std::vector<NodeId> pathTo(NodeId node) const;

  /// The first value of this name on the main line, as some programs put a game's below the root.
  std::string_view header(std::string_view name) const;

  std::vector<CellLabel> labelsAt(NodeId node) const;
  void addLabel(NodeId node, Cell cell, std::string_view text);

  /// The cells that the node's tags of this name list. Values that are no cells are passed over.
  std::vector<Cell> cellsAt(NodeId node, std::string_view name) const;
  void addCell(NodeId node, std::string_view name, Cell cell);

  /// The fifth moves that were offered beside the node's own.
  std::vector<Cell> offersAt(NodeId node) const;

  /// Whether it is analysis, in which no line is a game that was played.
  bool isLibrary() const;
  void markAsLibrary();

 private:
  Game game_;
  std::vector<TreeNode> nodes_;
};

/// SGF's two letters, which count rows from the top. Empty for a pass.
std::string toPoint(Cell cell, const Game& game);

/// Reads two letters, or a cell such as `h8`. The cell may be off the board.
std::optional<Cell> parsePoint(std::string_view point, const Game& game);

/// The cells of a point, or of two corners as in `aa:cc`. None unless all are on the board.
std::vector<Cell> parsePoints(std::string_view value, const Game& game);

}  // namespace kinrow::records
