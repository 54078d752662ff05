#pragma once

#include <optional>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "engine/base/bits.h"
#include "engine/base/verdict.h"
#include "engine/game/position.h"

// The writing side of the certificate format, which docs/proofs.md defines. The checker in
// tools/verify/ reads it with code of its own.

namespace kinrow {

constexpr std::string_view kCertificateMagic = "KINPROOF";

using NodeId = uint32_t;

/// The prover completes a run at his next turn, unless the game is over already.
constexpr NodeId kEndNode = 0;

constexpr std::string_view kStoppedWhileWriting = "the search was stopped";

struct ListedReply {
  Cell move;
  NodeId next;
};

/// The nodes of a certificate, each stored once. Adding one past the size limit throws Error.
class StrategyGraph {
 public:
  explicit StrategyGraph(const Game& game) : game_(game) {}

  NodeId addMove(Cell move, NodeId next);
  NodeId addReplies(NodeId fallback, std::span<const ListedReply> replies);
  NodeId addMirror(int symmetry, NodeId next);

  /// The cells come two by two.
  NodeId addPairing(std::span<const Cell> cells);
  NodeId addPotential();

  /// The file. A draw has two roots: x's defence and o's.
  std::string seal(const Position& position, Outcome claim, std::span<const NodeId> roots) const;

 private:
  NodeId add(const std::string& node);

  Game game_;
  std::string nodes_;

  /// Where each node begins, and the nodes by their checksums.
  std::vector<uint32_t> offsets_;
  std::unordered_map<uint64_t, NodeId> ids_;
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
