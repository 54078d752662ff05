#pragma once

#include <algorithm>
#include <optional>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "engine/base/bits.h"
#include "engine/base/sealed_file.h"
#include "engine/base/verdict.h"
#include "engine/game/position.h"
#include "engine/prove/certificate/numbers.h"

// The writing side of the certificate format, which docs/proofs.md defines. The checker in
// tools/verify/ reads it with code of its own.

namespace kinrow {

constexpr SealedFormat kCertificateFormat{"KINPROOF", 1, "certificate", 512 << 20};

using NodeId = uint32_t;

/// The prover completes a run at his next turn, unless the game is over already.
constexpr NodeId kEndNode = 0;

constexpr std::string_view kStoppedWhileWriting = "the search was stopped";

struct ListedReply {
  Cell move;
  NodeId next;
};

/// One step of a strategy to win.
struct StrategyNode {
  enum Kind : uint8_t { kEnd, kMove, kReplies, kMirror };

  NodeId against(Cell reply) const {
    const auto found = std::ranges::find(replies, reply, &ListedReply::move);
    return found == replies.end() ? next : found->next;
  }

  Kind kind = kEnd;
  Cell move{};
  int symmetry = 0;

  /// What follows a move, a mirror, or a reply that is not listed.
  NodeId next = kEndNode;
  std::vector<ListedReply> replies{};
};

/// The nodes of a certificate, each stored once. Adding one past the size limit throws Error.
class StrategyGraph {
 public:
  explicit StrategyGraph(const Game& game, size_t mostBytes = kCertificateFormat.maxBytes)
      : game_(game), mostBytes_(mostBytes) {}

  NodeId addMove(Cell move, NodeId next);
  NodeId addReplies(NodeId fallback, std::span<const ListedReply> replies);
  NodeId addMirror(int symmetry, NodeId next);

  /// The cells come two by two.
  NodeId addPairing(std::span<const Cell> cells);
  NodeId addPotential();

  const Game& game() const { return game_; }

  /// The number of the last node.
  NodeId size() const { return offsets_.size(); }
  size_t bytesUsed() const { return nodes_.size() + 14 * offsets_.size(); }

  /// The count of the nodes after this one, and then those nodes as a certificate has them.
  std::string bytesAfter(NodeId id) const;

  /// The file. A draw has two roots: x's defence and o's.
  std::string seal(const Position& position, Outcome claim, std::span<const NodeId> roots) const;

  // The rest is for strategies to win.

  StrategyNode operator[](NodeId id) const;

  /// Its longest game, in moves before the end node.
  int heightOf(NodeId id) const { return id == kEndNode ? 0 : heights_[id - 1]; }

  /// Adds what `bytesAfter` gave. `ids` holds this graph's number for each of the other's nodes so
  /// far, from the end node on. Throws Error for anything but nodes.
  void addAll(NumberReader& reader, std::vector<NodeId>& ids);

  /// Adds only what `root` leads to in the other graph.
  NodeId addFrom(const StrategyGraph& other, NodeId root);

 private:
  StrategyNode readNode(NumberReader& reader, size_t idCount) const;
  NodeId addRenumbered(StrategyNode node, std::span<const NodeId> ids);
  NodeId add(std::string_view node, int height);
  std::string_view bytesOf(NodeId id) const;
  NodeId& slotOf(std::string_view node);

  Game game_;
  size_t mostBytes_;
  std::string nodes_;

  /// By node: where it begins, and its height.
  std::vector<uint32_t> offsets_;
  std::vector<uint16_t> heights_;

  /// The nodes by their checksums, in a table that is at most half full.
  std::vector<NodeId> slots_ = std::vector<NodeId>(1 << 10);
};

/// The positions whose strategy is written, so that they and their mirror images can share it.
class PositionMemo {
 public:
  struct Found {
    /// Turns the position that was asked for into the one that was added.
    int symmetry;
    NodeId node;
    Uint128 zone;
  };

  std::optional<Found> find(const Position& position) const;

  /// Throws Error past the size limit.
  void add(const Position& position, NodeId node, Uint128 zone = 0);

 private:
  std::unordered_map<uint64_t, Found> entries_;
};

}  // namespace kinrow
