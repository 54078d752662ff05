#include "engine/prove/certificate/strategy_graph.h"

#include "engine/base/error.h"
#include "engine/base/random.h"
#include "engine/base/sealed_file.h"
#include "engine/game/notation.h"
#include "engine/game/symmetry.h"

namespace kinrow {
namespace {

constexpr SealedFormat kCertificateFormat{kCertificateMagic, 1, "certificate", 32 << 20};
constexpr size_t kRoomForHeader = 2048;
constexpr size_t kMostWrittenPositions = 2'000'000;

enum NodeTag : uint8_t { kMoveTag = 1, kRepliesTag, kMirrorTag, kPairingTag, kPotentialTag };

/// Seven bits to a byte, the lowest first; the high bit says that more follow.
void appendNumbers(std::string& bytes, std::initializer_list<uint64_t> numbers) {
  for (uint64_t number : numbers) {
    for (; number >= 128; number >>= 7) bytes += static_cast<char>(number | 128);
    bytes += static_cast<char>(number);
  }
}

void appendText(std::string& bytes, std::string_view text) {
  appendNumbers(bytes, {text.size()});
  bytes += text;
}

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
  return add(node);
}

NodeId StrategyGraph::addReplies(NodeId fallback, std::span<const ListedReply> replies) {
  if (fallback == kEndNode && replies.empty()) return kEndNode;
  std::string node;
  appendNumbers(node, {kRepliesTag, fallback, replies.size()});
  for (const ListedReply& reply : replies) {
    appendNumbers(node, {static_cast<uint64_t>(game_.indexOf(reply.move)), reply.next});
  }
  return add(node);
}

NodeId StrategyGraph::addMirror(int symmetry, NodeId next) {
  if (symmetry == 0 || next == kEndNode) return next;
  std::string node;
  appendNumbers(node, {kMirrorTag, static_cast<uint64_t>(symmetry), next});
  return add(node);
}

NodeId StrategyGraph::addPairing(std::span<const Cell> cells) {
  std::string node;
  appendNumbers(node, {kPairingTag, cells.size() / 2});
  for (const Cell cell : cells) appendNumbers(node, {static_cast<uint64_t>(game_.indexOf(cell))});
  return add(node);
}

NodeId StrategyGraph::addPotential() {
  return add(std::string(1, kPotentialTag));
}

NodeId StrategyGraph::add(const std::string& node) {
  NodeId& id = ids_[checksumOf(node)];
  if (id != kEndNode && nodes_.compare(offsets_[id - 1], node.size(), node) == 0) return id;
  if (nodes_.size() + node.size() + kRoomForHeader > kCertificateFormat.maxBytes) {
    throw Error("the proof is over the limit of " +
                std::to_string(kCertificateFormat.maxBytes >> 20) + " MB");
  }
  offsets_.push_back(nodes_.size());
  nodes_ += node;
  return id = offsets_.size();
}

std::string StrategyGraph::seal(const Position& position, Outcome claim,
                                std::span<const NodeId> roots) const {
  std::string body;
  appendText(body, game_.spec());
  appendText(body, toFen(position));
  appendText(body, Verdict{claim, claim, std::nullopt, false}.name());
  appendNumbers(body, {offsets_.size()});
  body += nodes_;
  for (const NodeId root : roots) appendNumbers(body, {root});
  return kCertificateFormat.seal(body);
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
