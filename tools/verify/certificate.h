#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "engine/base/sealed_file.h"
#include "engine/base/verdict.h"
#include "engine/game/position.h"

// The certificate checker. It includes nothing but engine/game/ and engine/base/, so a fault in a
// prover or a bitboard cannot make it accept a false claim. docs/proofs.md defines the format.

namespace kinrow::verify {

constexpr SealedFormat kFormat{"KINPROOF", 1, "certificate", 512 << 20};

/// One step of a strategy. It names moves, and holds for whichever position it is reached in.
struct Node {
  enum Kind : uint8_t { kEnd, kMove, kReplies, kMirror, kPairing, kPotential };

  Kind kind = kEnd;

  /// The cell of a move, or the symmetry of a mirror.
  uint16_t value = 0;

  /// What follows a move, a mirror, or a reply that is not listed.
  uint32_t next = 0;

  /// Its part of Certificate::links: the listed replies, or the paired cells two by two.
  uint32_t firstLink = 0;
  uint32_t linkCount = 0;
};

struct Link {
  uint32_t cell;
  uint32_t next;
};

struct Certificate {
  Position position;

  /// For the side to move.
  Outcome claim = Outcome::kDraw;

  /// Node 0 is the only kEnd, and every other node leads only to earlier ones.
  std::vector<Node> nodes{Node{}};
  std::vector<Link> links;

  /// The winner's strategy, or for a draw x's and then o's.
  std::vector<uint32_t> roots;

  std::span<const Link> linksOf(const Node& node) const {
    return std::span(links).subspan(node.firstLink, node.linkCount);
  }
};

/// Checks the form only. Throws Error, which names the file.
Certificate parseCertificate(std::string_view bytes, std::string_view name);

/// Throws Error, which names the fault, unless the certificate proves its claim. Returns the number
/// of moves that it played.
uint64_t checkCertificate(const Certificate& certificate);

}  // namespace kinrow::verify
