#include "tools/verify/certificate.h"

#include "engine/base/error.h"
#include "engine/game/notation.h"
#include "engine/game/symmetry.h"
#include "tools/verify/replay.h"

namespace kinrow::verify {
namespace {

constexpr uint64_t kMostBytesOfNodes = uint64_t{1536} << 20;

class BodyReader {
 public:
  explicit BodyReader(std::string_view body) : rest_(body) {}

  Certificate read() {
    const Game game = Game::parse(text());
    read_.position = parseBoard(text(), game);
    read_.position.requireNoFloatingStone();
    const std::string_view claim = text();
    if (claim != "win" && claim != "loss" && claim != "draw") throw Error("its claim is unknown");
    if (claim != "draw") read_.claim = claim == "win" ? Outcome::kWin : Outcome::kLoss;

    const uint32_t nodes = count();
    while (read_.nodes.size() <= nodes) {
      if (uint64_t{nodes} * sizeof(Node) + read_.links.size() * sizeof(Link) > kMostBytesOfNodes)
        throw Error("its nodes are over the limit of 1536 MB");
      read_.nodes.reserve(nodes + 1);
      read_.nodes.push_back(node());
    }
    read_.roots.push_back(earlierNode());
    if (claim == "draw") read_.roots.push_back(earlierNode());
    if (!rest_.empty()) throw Error("it goes on after its end");
    return std::move(read_);
  }

 private:
  Node node() {
    Node node;
    node.kind = Node::Kind(below(Node::kPotential + 1, "a node is of an unknown kind"));
    node.firstLink = read_.links.size();
    switch (node.kind) {
      case Node::kEnd: throw Error("a node is of an unknown kind");
      case Node::kMove:
        node.value = cell();
        node.next = earlierNode();
        break;
      case Node::kReplies:
        node.next = earlierNode();
        node.linkCount = below(kMaxCells + 1, "a node has too many replies");
        for (uint32_t at = 0; at < node.linkCount; ++at)
          read_.links.push_back({cell(), earlierNode()});
        break;
      case Node::kMirror:
        node.value = below(symmetryCount(read_.position.game()), "the game has no such symmetry");
        node.next = earlierNode();
        if (read_.nodes[node.next].kind == Node::kMirror) throw Error("a mirror leads to a mirror");
        break;
      case Node::kPairing:
        node.linkCount = 2 * below(kMaxCells / 2 + 1, "a node has too many pairs");
        for (uint32_t at = 0; at < node.linkCount; ++at) read_.links.push_back({cell(), 0});
        break;
      case Node::kPotential: break;
    }
    return node;
  }

  uint32_t cell() { return below(read_.position.game().cellCount(), "a cell is off the board"); }
  uint32_t earlierNode() {
    return below(read_.nodes.size(),
                 "a node leads to itself or a later one, which could be a cycle");
  }

  /// Of things that take a byte or more each.
  uint32_t count() { return below(rest_.size(), "it is cut short"); }

  std::string_view text() {
    const uint32_t length = count();
    const std::string_view found = rest_.substr(0, length);
    rest_.remove_prefix(found.size());
    return found;
  }

  uint32_t below(size_t limit, const char* complaint) {
    uint32_t number = 0;
    for (int shift = 0; shift < 28; shift += 7) {
      if (rest_.empty()) throw Error("it is cut short");
      const auto byte = static_cast<uint8_t>(rest_.front());
      rest_.remove_prefix(1);
      number |= (byte & 127U) << shift;
      if (number >= limit) break;
      if (byte < 128) return number;
    }
    throw Error(complaint);
  }

  std::string_view rest_;
  Certificate read_;
};

}  // namespace

Certificate parseCertificate(std::string_view bytes, std::string_view name) {
  const std::string_view body = kFormat.open(bytes, name);
  try {
    return BodyReader(body).read();
  } catch (const Error& error) {
    kFormat.refuse(name, error.what());
  }
}

uint64_t checkCertificate(const Certificate& certificate) {
  if (referee::judge(certificate.position) != Result::kOngoing)
    throw Error("the game is already over");
  const std::vector<uint32_t>& roots = certificate.roots;
  if (certificate.claim == Outcome::kDraw) {
    const uint64_t moves = checkHold(certificate, kX, roots[0]);
    return moves + checkHold(certificate, kO, roots[1]);
  }
  const Side mover = certificate.position.toMove();
  return checkWin(certificate, certificate.claim == Outcome::kWin ? mover : opponent(mover),
                  roots[0]);
}

}  // namespace kinrow::verify
