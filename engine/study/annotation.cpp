#include "engine/study/annotation.h"

#include <fmt/core.h>

#include "engine/base/text.h"
#include "engine/records/tree_replay.h"
#include "engine/study/move_value.h"

namespace kinrow::study {
namespace {

using records::GameTree;
using records::NodeId;

constexpr std::string_view kRemarkStart = "Kinrow: ";

/// It replaces that of an earlier review.
void addRemark(records::TreeNode& node, const std::string& remark) {
  for (records::Tag& tag : node.tags) {
    const size_t at = tag.value.rfind(kRemarkStart);
    const bool isLastLine = at != std::string::npos && (at == 0 || tag.value[at - 1] == '\n') &&
                            tag.value.find('\n', at) == std::string::npos;
    if (tag.name == "C" && isLastLine) tag.value = std::string(trim(tag.value.substr(0, at)));
  }
  node.addComment(std::string(kRemarkStart) + remark);
}

void addBetterLine(GameTree& tree, NodeId parent, const MoveReview& move) {
  Side mover = move.side;
  NodeId node = parent;
  for (const Cell cell : move.best.pv) {
    const NodeId known = tree.findMove(node, cell);
    const bool isFirst = node == parent;
    node = known != records::kNoNode ? known : tree.addMove(node, mover, cell);
    if (isFirst) addRemark(tree[node], "better, " + briefValue(move.best));
    mover = opponent(mover);
  }
}

void annotateMove(GameTree& tree, NodeId node, const MoveReview& move) {
  const Label label = move.label();
  std::string remark = fmt::format("{}, {}", nameOf(label), briefValue(move.played));
  if (label != Label::kBest)
    remark += fmt::format("; best is {}, {}", toString(move.best.move()), briefValue(move.best));
  addRemark(tree[node], remark);
  if (label <= Label::kGood) return;

  // SGF allows a move only one of these.
  const auto has = [&](const char* name) { return tree[node].find(name) != nullptr; };
  if (!has("BM") && !has("DO") && !has("IT") && !has("TE")) {
    tree[node].tags.push_back(label == Label::kInaccuracy
                                  ? records::Tag{"DO", ""}
                                  : records::Tag{"BM", label == Label::kBlunder ? "2" : "1"});
  }
  addBetterLine(tree, tree[node].parent, move);
}

}  // namespace

records::GameRecord annotated(const GameReview& review) {
  records::GameRecord record = review.record;
  GameTree tree = *records::treeOf(record);

  // By ply. A pass that the file only implies has no node, and set-up stones start the count anew.
  std::vector<NodeId> nodes;
  NodeId next = records::kRoot;
  records::walkTree(tree, [&](NodeId node, const GameState& state) {
    if (node != next) return;
    next = tree[node].firstChild;
    nodes.resize(state.moves().size(), records::kNoNode);
    if (!nodes.empty() && tree[node].move == state.moves().back()) nodes.back() = node;
  });
  for (const MoveReview& move : review.moves) {
    if (move.ply < nodes.size() && nodes[move.ply] != records::kNoNode)
      annotateMove(tree, nodes[move.ply], move);
  }

  std::vector<records::Tag>& tags = tree[records::kRoot].tags;
  const std::string earlier(tree[records::kRoot].text("AN"));
  if (!earlier.starts_with(kAnnotator)) {
    std::erase_if(tags, [](const records::Tag& tag) { return tag.name == "AN"; });
    tags.insert(tags.begin(),
                {"AN", std::string(kAnnotator) + (earlier.empty() ? "" : ", ") + earlier});
  }
  record.tree = std::make_shared<const GameTree>(std::move(tree));
  return record;
}

}  // namespace kinrow::study
