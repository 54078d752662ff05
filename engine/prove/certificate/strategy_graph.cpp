#include "engine/prove/certificate/strategy_graph.h"

#include "engine/base/error.h"
#include "engine/base/random.h"
#include "engine/game/notation.h"
#include "engine/prove/certificate/symmetries.h"

namespace kinrow {
namespace {

constexpr size_t kRoomForHeader = 2048;
constexpr size_t kMostWrittenPositions = 40'000'000;

enum NodeTag : uint8_t { kMoveTag = 1, kRepliesTag, kMirrorTag, kPairingTag, kPotentialTag };

using ImageHashes = std::array<uint64_t, kMaxSymmetries>;

/// A collision would only spoil the certificate, and the checker would say so.
ImageHashes hashImages(const Position& position, int symmetries) {
  const Game& game = position.game();
  ImageHashes hashes{};
  hashes.fill(position.toMove());
  for (Cell cell; cell.row < game.height(); ++cell.row) {
    for (cell.column = 0; cell.column < game.width(); ++cell.column) {
      const auto stone = static_cast<int>(position.at(cell));
      for (int symmetry = 0; symmetry < symmetries && stone != 0; ++symmetry) {
        hashes[symmetry] ^= mixBits(kGoldenMultiplier *
                                    (2 * game.indexOf(transform(game, symmetry, cell)) + stone));
      }
    }
  }
  return hashes;
}

}  // namespace

NodeId StrategyGraph::addMove(Cell move, NodeId next) {
  std::string node;
  appendNumbers(node, {kMoveTag, static_cast<uint64_t>(game_.indexOf(move)), next});
  return add(node, heightOf(next) + 1);
}

NodeId StrategyGraph::addReplies(NodeId fallback, std::span<const ListedReply> replies) {
  if (fallback == kEndNode && replies.empty()) return kEndNode;
  std::string node;
  appendNumbers(node, {kRepliesTag, fallback, replies.size()});
  int height = heightOf(fallback);
  for (const ListedReply& reply : replies) {
    appendNumbers(node, {static_cast<uint64_t>(game_.indexOf(reply.move)), reply.next});
    height = std::max(height, heightOf(reply.next));
  }
  return add(node, height + 1);
}

NodeId StrategyGraph::addMirror(int symmetry, NodeId next) {
  if (symmetry == 0 || next == kEndNode) return next;
  if (bytesOf(next).front() == kMirrorTag) {
    const StrategyNode inner = (*this)[next];
    return addMirror(composeSymmetries(symmetry, inner.symmetry), inner.next);
  }
  std::string node;
  appendNumbers(node, {kMirrorTag, static_cast<uint64_t>(symmetry), next});
  return add(node, heightOf(next));
}

NodeId StrategyGraph::addPairing(std::span<const Cell> cells) {
  std::string node;
  appendNumbers(node, {kPairingTag, cells.size() / 2});
  for (const Cell cell : cells) appendNumbers(node, {static_cast<uint64_t>(game_.indexOf(cell))});
  return add(node, 0);
}

NodeId StrategyGraph::addPotential() {
  return add(std::string(1, kPotentialTag), 0);
}

std::string StrategyGraph::bytesAfter(NodeId id) const {
  std::string bytes;
  appendNumbers(bytes, {size() - id});
  if (id < size()) bytes.append(nodes_, offsets_[id]);
  return bytes;
}

std::string StrategyGraph::seal(const Position& position, Outcome claim,
                                std::span<const NodeId> roots) const {
  std::string body;
  appendText(body, game_.spec());
  appendText(body, toFen(position));
  appendText(body, Verdict{claim, claim, std::nullopt, false}.name());
  body += bytesAfter(kEndNode);
  for (const NodeId root : roots) appendNumbers(body, {root});
  return kCertificateFormat.seal(body);
}

StrategyNode StrategyGraph::operator[](NodeId id) const {
  if (id == kEndNode) return {};
  NumberReader reader(bytesOf(id));
  return readNode(reader, id);
}

void StrategyGraph::addAll(NumberReader& reader, std::vector<NodeId>& ids) {
  for (uint32_t left = reader.count(); left > 0; --left) {
    ids.push_back(addRenumbered(readNode(reader, ids.size()), ids));
  }
}

NodeId StrategyGraph::addFrom(const StrategyGraph& other, NodeId root) {
  std::vector<NodeId> ids(root + 1);
  const auto copy = [&](const auto& self, NodeId id) -> void {
    if (id == kEndNode || ids[id] != kEndNode) return;
    StrategyNode node = other[id];
    self(self, node.next);
    for (const ListedReply& reply : node.replies) self(self, reply.next);
    ids[id] = addRenumbered(std::move(node), ids);
  };
  copy(copy, root);
  return ids[root];
}

StrategyNode StrategyGraph::readNode(NumberReader& reader, size_t idCount) const {
  const auto cell = [&] { return game_.cellAt(reader.upTo(game_.cellCount() - 1)); };
  StrategyNode node{StrategyNode::Kind(reader.upTo(kMirrorTag))};
  if (node.kind == StrategyNode::kEnd) throw Error("a node is of an unknown kind");
  if (node.kind == StrategyNode::kMove) node.move = cell();
  if (node.kind == StrategyNode::kMirror) node.symmetry = reader.upTo(symmetryCount(game_) - 1);
  node.next = reader.below(idCount);
  if (node.kind == StrategyNode::kReplies) node.replies.resize(reader.upTo(kMaxCells));
  for (ListedReply& reply : node.replies) reply = {cell(), reader.below(idCount)};
  return node;
}

NodeId StrategyGraph::addRenumbered(StrategyNode node, std::span<const NodeId> ids) {
  if (node.kind == StrategyNode::kMove) return addMove(node.move, ids[node.next]);
  if (node.kind == StrategyNode::kMirror) return addMirror(node.symmetry, ids[node.next]);
  for (ListedReply& reply : node.replies) reply.next = ids[reply.next];
  return addReplies(ids[node.next], node.replies);
}

NodeId StrategyGraph::add(std::string_view node, int height) {
  if (const NodeId known = slotOf(node); known != kEndNode) return known;
  if (nodes_.size() + node.size() + kRoomForHeader > mostBytes_) {
    throw Error("the proof is over the limit of " + std::to_string(mostBytes_ >> 20) + " MB");
  }
  if (size() >= slots_.size() / 2) {
    slots_.assign(2 * slots_.size(), kEndNode);
    for (NodeId id = 1; id <= size(); ++id) slotOf(bytesOf(id)) = id;
  }
  NodeId& slot = slotOf(node);
  offsets_.push_back(nodes_.size());
  heights_.push_back(std::min(height, UINT16_MAX));
  nodes_ += node;
  return slot = size();
}

std::string_view StrategyGraph::bytesOf(NodeId id) const {
  const size_t end = id < size() ? offsets_[id] : nodes_.size();
  return std::string_view(nodes_).substr(offsets_[id - 1], end - offsets_[id - 1]);
}

/// The slot that holds the node, or the empty one that would.
NodeId& StrategyGraph::slotOf(std::string_view node) {
  for (uint64_t at = checksumOf(node);; ++at) {
    NodeId& slot = slots_[at & (slots_.size() - 1)];
    if (slot == kEndNode || bytesOf(slot) == node) return slot;
  }
}

std::optional<PositionMemo::Found> PositionMemo::find(const Position& position) const {
  const int symmetries = symmetryCount(position.game());
  const ImageHashes hashes = hashImages(position, symmetries);
  for (int symmetry = 0; symmetry < symmetries; ++symmetry) {
    const auto entry = entries_.find(hashes[symmetry]);
    if (entry != entries_.end()) return Found{symmetry, entry->second.node, entry->second.zone};
  }
  return std::nullopt;
}

void PositionMemo::add(const Position& position, NodeId node, Uint128 zone) {
  if (entries_.size() == kMostWrittenPositions) {
    throw Error("the proof is over the limit of " + std::to_string(kMostWrittenPositions) +
                " positions");
  }
  entries_.emplace(hashImages(position, 1)[0], Found{0, node, zone});
}

}  // namespace kinrow
