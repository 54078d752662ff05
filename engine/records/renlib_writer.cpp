#include <algorithm>

#include "engine/base/error.h"
#include "engine/records/renlib.h"
#include "engine/records/renlib_layout.h"

namespace kinrow::records {
namespace {

void appendLibText(std::string& bytes, std::string_view text) {
  bytes.append(text).append(2 - text.size() % 2, '\0');
}

/// The first line is the title, if a body follows it.
std::string libComment(std::string_view comment) {
  const size_t end = comment.find('\n');
  if (end == std::string_view::npos) return std::string(comment);
  const bool hasTitle = end > 0 && end + 1 < comment.size();
  std::string text(comment.substr(0, hasTitle ? end : 0));
  text += renlib::kTitleEnd;
  for (const char c : comment.substr(hasTitle ? end + 1 : 0)) {
    c == '\n' ? text += "\r\n" : text += c;
  }
  return text;
}

/// A move, or only a cell that has a label or a mark.
struct LibEntry {
  Cell cell = kPass;
  std::optional<NodeId> node{};
  std::string label{};
  bool isMarked = false;
  bool hasSibling = false;
};

std::vector<LibEntry> entriesBelow(const GameTree& tree, NodeId parent) {
  std::vector<LibEntry> entries;
  for (NodeId child = tree[parent].firstChild; child != kNoNode; child = tree[child].nextSibling) {
    entries.push_back({*tree[child].move, child});
  }
  const auto entryAt = [&](Cell cell) -> LibEntry& {
    const auto found = std::ranges::find(entries, cell, &LibEntry::cell);
    return found != entries.end() ? *found : entries.emplace_back(LibEntry{cell});
  };
  for (CellLabel& label : tree.labelsAt(parent)) entryAt(label.cell).label = std::move(label.text);
  for (const Cell cell : tree.cellsAt(parent, "MA")) entryAt(cell).isMarked = true;
  for (size_t at = 1; at < entries.size(); ++at) entries[at - 1].hasSibling = true;
  return entries;
}

void appendLibEntry(std::string& bytes, const LibEntry& entry, const TreeNode& node, bool isLeaf) {
  const std::string_view comment = node.text("C");
  const auto flagIf = [](bool condition, renlib::Flag flag) { return condition ? flag : 0; };
  const Cell cell = entry.cell;
  bytes +=
      static_cast<char>(cell == kPass ? 0 : 16 * (renlib::kSide - 1 - cell.row) + cell.column + 1);
  bytes += static_cast<char>(
      flagIf(entry.hasSibling, renlib::kSibling) | flagIf(isLeaf, renlib::kNoChild) |
      flagIf(entry.isMarked, renlib::kMark) | flagIf(!comment.empty(), renlib::kComment) |
      flagIf(node.find(renlib::kStartTag) != nullptr, renlib::kStart) |
      flagIf(!entry.node, renlib::kNoMove) | flagIf(!entry.label.empty(), renlib::kExtension));
  if (!entry.label.empty()) bytes.append(1, '\0') += static_cast<char>(renlib::kLabelBit);
  if (!comment.empty()) appendLibText(bytes, libComment(comment));
  if (!entry.label.empty()) appendLibText(bytes, entry.label);
}

void requireLibCanHold(const GameTree& tree) {
  const Game& game = tree.game();
  if (game.width() != renlib::kSide || game.height() != renlib::kSide || game.hasGravity()) {
    throw Error("lib holds only 15x15 boards without gravity; SGF holds " + game.spec());
  }
  for (NodeId node = kRoot; node < tree.size(); ++node) {
    for (const char* const name : {"AB", "AW", "AE"}) {
      if (!tree[node].text(name).empty()) throw Error("lib cannot hold set-up stones; SGF can");
    }
  }
}

}  // namespace

void RenLibWriter::add(const GameTree& tree) {
  requireLibCanHold(tree);
  const auto firstNew = static_cast<NodeId>(library_.size());
  std::vector<NodeId> targets(tree.size(), kRoot);
  for (NodeId node = kRoot; node < tree.size(); ++node) {
    NodeId target = targets[tree[node].parent];
    if (const std::optional<Cell> move = tree[node].move) {
      // Colours only alternate here, so a side that moves twice gets a pass in between.
      const Side toMove = target == kRoot ? kX : opponent(library_[target].mover);
      if (tree[node].mover != toMove) target = childFor(target, kPass, firstNew);
      target = childFor(target, *move, firstNew);
    }
    targets[node] = target;
    mergeNotes(tree, node, target);
  }
}

/// The moves that earlier trees have are shared.
NodeId RenLibWriter::childFor(NodeId parent, Cell move, NodeId firstNew) {
  const NodeId known = parent < firstNew ? library_.findMove(parent, move) : kNoNode;
  if (known != kNoNode && known < firstNew) return known;
  return library_.addMove(parent, parent == kRoot ? kX : opponent(library_[parent].mover), move);
}

void RenLibWriter::mergeNotes(const GameTree& tree, NodeId source, NodeId target) {
  for (const Tag& tag : tree[source].tags) {
    const std::string& name = tag.name;
    if (name == "C" || name == "GC") library_[target].addComment(tag.value);
    if (name == "LB" || name == renlib::kStartTag) library_[target].tags.push_back(tag);
    // RenLib has one kind of mark.
    if (name == "MA" || name == "TR" || name == "SQ" || name == "CR")
      library_[target].add("MA", tag.value);
  }
}

std::string RenLibWriter::finish() {
  std::string bytes = std::string(renlib::kMagic) + "\x03\x04";
  bytes.resize(renlib::kHeaderBytes, '\xff');
  const TreeNode bare;
  for (std::vector<LibEntry> waiting{{kPass, kRoot}}; !waiting.empty();) {
    const LibEntry entry = std::move(waiting.back());
    waiting.pop_back();
    const std::vector<LibEntry> below =
        entry.node ? entriesBelow(library_, *entry.node) : std::vector<LibEntry>();
    appendLibEntry(bytes, entry, entry.node ? library_[*entry.node] : bare, below.empty());
    waiting.insert(waiting.end(), below.rbegin(), below.rend());
  }
  return bytes;
}

}  // namespace kinrow::records
