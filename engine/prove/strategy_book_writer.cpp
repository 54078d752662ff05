#include <algorithm>
#include <unordered_map>

#include "engine/base/text.h"
#include "engine/game/notation.h"
#include "engine/prove/certificate/strategy_graph.h"
#include "engine/prove/certificate/symmetries.h"
#include "engine/prove/strategy_book.h"

namespace kinrow {
namespace {

/// Writes the entries of the moves whose proofs have at least so many nodes.
class EntryWriter {
 public:
  EntryWriter(const StrategyGraph& graph, std::span<const float> sizes, float leastSize)
      : graph_(graph), sizes_(sizes), leastSize_(leastSize) {}

  /// Takes a move's node, and gives the place of its entry.
  size_t write(NodeId id) {
    if (const auto known = places_.find(id); known != places_.end()) return known->second;
    const StrategyNode move = graph_[id];
    const auto [symmetry, replies] = keptRepliesTo(move);
    for (const ListedReply& reply : replies) {
      const NodeId next = unmirrored(reply.next).second;
      if (!isLast(next)) write(next);
    }
    const size_t place = places_[id] = entries.size();
    appendCell(move.move);
    appendNumbers(entries, {replies.size() * kMaxSymmetries + symmetry});
    for (const ListedReply& reply : replies) {
      const auto [turn, next] = unmirrored(reply.next);
      const size_t distance = isLast(next) ? 0 : place - places_.at(next);
      appendCell(reply.move);
      appendNumbers(entries, {distance * kMaxSymmetries + turn});
      if (distance == 0) appendCell(graph_[next].move);
    }
    return place;
  }

  std::string entries;

 private:
  std::pair<int, NodeId> unmirrored(NodeId id) const {
    const StrategyNode node = graph_[id];
    return node.kind == StrategyNode::kMirror ? std::pair(node.symmetry, node.next)
                                              : std::pair(0, id);
  }

  /// The largest first. A fallback is left out, since the VCT search found it once.
  std::pair<int, std::vector<ListedReply>> keptRepliesTo(const StrategyNode& move) const {
    const auto [symmetry, id] = unmirrored(move.next);
    std::vector<ListedReply> replies = graph_[id].replies;
    std::erase_if(replies, [&](const ListedReply& reply) {
      return sizes_[reply.next] < leastSize_ ||
             graph_[unmirrored(reply.next).second].kind != StrategyNode::kMove;
    });
    std::ranges::stable_sort(replies, std::greater(),
                             [&](const ListedReply& reply) { return sizes_[reply.next]; });
    return {symmetry, std::move(replies)};
  }

  bool isLast(NodeId move) const {
    return !places_.contains(move) && keptRepliesTo(graph_[move]).second.empty();
  }

  void appendCell(Cell cell) {
    const Game& game = graph_.game();
    appendLittleEndian(entries, game.indexOf(cell), game.cellCount() > 256 ? 2 : 1);
  }

  const StrategyGraph& graph_;
  std::span<const float> sizes_;
  float leastSize_;
  std::unordered_map<NodeId, size_t> places_;
};

/// By node, its moves as a tree without transpositions.
std::vector<float> treeSizesOf(const StrategyGraph& graph) {
  std::vector<float> sizes(graph.size() + 1);
  for (NodeId id = 1; id <= graph.size(); ++id) {
    const StrategyNode node = graph[id];
    double size = sizes[node.next] + (node.kind == StrategyNode::kMove ? 1.0 : 0.0);
    for (const ListedReply& reply : node.replies) size += sizes[reply.next];
    sizes[id] = static_cast<float>(std::min(size, 1e30));
  }
  return sizes;
}

}  // namespace

std::string StrategyBook::fromCertificate(std::string_view bytes, std::string_view name,
                                          size_t mostBytes) {
  NumberReader reader(kCertificateFormat.open(bytes, name));
  const Game game = Game::parse(reader.text());
  const bool isFromStart = reader.text() == toFen(Position(game));
  if (game.hasGravity() || !isFromStart || reader.text() != "win") {
    throw Error(quotePath(name) + " is not of a win from the empty board, without gravity");
  }
  StrategyGraph graph(game);
  std::vector<NodeId> ids{kEndNode};
  NodeId root = kEndNode;
  try {
    graph.addAll(reader, ids);
    root = ids[reader.below(ids.size())];
    // The empty board is its own image.
    if (graph[root].kind == StrategyNode::kMirror) root = graph[root].next;
    if (graph[root].kind != StrategyNode::kMove) throw Error("it has no first move");
  } catch (const Error& error) {
    kCertificateFormat.refuse(name, error.what());
  }

  const std::vector<float> sizes = treeSizesOf(graph);
  const auto bookOf = [&](float leastSize) {
    EntryWriter writer(graph, sizes, leastSize);
    const size_t place = writer.write(root);
    std::string body;
    appendText(body, game.spec());
    // An end node stands for up to two more moves, and x makes the last.
    appendNumbers(body, {static_cast<uint64_t>(graph.heightOf(root) + 2) | 1});
    appendText(body, writer.entries);
    appendNumbers(body, {place});
    return kFormat.seal(body);
  };
  std::string book = bookOf(sizes[root]);
  for (float leastSize = sizes[root] / 2; leastSize >= 1;) {
    std::string larger = bookOf(leastSize);
    if (larger.size() > mostBytes) break;
    leastSize *= larger.size() < mostBytes / 4 ? 0.5F : 0.93F;
    book = std::move(larger);
  }
  return book;
}

}  // namespace kinrow
