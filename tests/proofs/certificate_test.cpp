#include <gmock/gmock.h>

#include "engine/base/error.h"
#include "engine/game/notation.h"
#include "tests/proofs/proof_support.h"
#include "tests/support/program.h"
#include "tools/verify/certificate.h"

namespace kinrow::test {
namespace {

using testing::HasSubstr;
using verify::Certificate;
using verify::Node;

/// x wins by fours and threes.
constexpr const char* kThreatWin = "b5e6f5f7d5g6d6e5d4d3e8d7e7f8e4h6b4c4";

/// A file with a correct checksum, whatever the certificate says.
std::string sealed(const Certificate& certificate) {
  std::string body;
  const auto number = [&](uint64_t value) {
    for (; value >= 128; value >>= 7) body += static_cast<char>(value | 128);
    body += static_cast<char>(value);
  };
  const Verdict claim{certificate.claim, certificate.claim, std::nullopt, false};
  for (const std::string& text : {certificate.position.game().spec(), toFen(certificate.position),
                                  std::string(claim.name())}) {
    number(text.size());
    body += text;
  }
  number(certificate.nodes.size() - 1);
  for (const Node& node : std::span(certificate.nodes).subspan(1)) {
    number(node.kind);
    if (node.kind == Node::kMove || node.kind == Node::kMirror) number(node.value);
    if (node.kind <= Node::kMirror) number(node.next);
    if (node.kind == Node::kReplies) number(node.linkCount);
    if (node.kind == Node::kPairing) number(node.linkCount / 2);
    for (const verify::Link& link : certificate.linksOf(node)) {
      number(link.cell);
      if (node.kind == Node::kReplies) number(link.next);
    }
  }
  for (const uint32_t root : certificate.roots) number(root);
  return verify::kFormat.seal(body);
}

/// Why the checker rejects a file, or "" if it does not.
std::string faultOf(const std::string& bytes) {
  try {
    verify::checkCertificate(verify::parseCertificate(bytes, "proof"));
    return "";
  } catch (const Error& error) {
    return error.what();
  }
}
std::string faultOf(const Certificate& certificate) {
  return faultOf(sealed(certificate));
}

Certificate certificateOf(const std::string& game, const std::string& position = "startpos") {
  Engine engine(smallOptions());
  const std::string bytes = certify(engine, stateOf(game, position));
  Certificate certificate = verify::parseCertificate(bytes, "proof");
  EXPECT_EQ(sealed(certificate), bytes);
  EXPECT_EQ(faultOf(bytes), "") << game << ' ' << position;
  return certificate;
}

Certificate inGame(Certificate certificate, const std::string& game) {
  certificate.position = parseBoard(toFen(certificate.position), Game::parse(game));
  return certificate;
}

Node& firstOf(Certificate& certificate, Node::Kind kind) {
  return *std::ranges::find(certificate.nodes, kind, &Node::kind);
}

TEST(Certificates, ProveWinsLossesAndDraws) {
  EXPECT_EQ(certificateOf("tictactoe").claim, Outcome::kDraw);
  EXPECT_EQ(certificateOf("tictactoe", "b2 a2 a1").claim, Outcome::kLoss);
  EXPECT_EQ(certificateOf("mnk:5x5:4").claim, Outcome::kDraw);
  EXPECT_EQ(certificateOf("mnk:6x5:4").claim, Outcome::kWin);
  EXPECT_EQ(certificateOf("mnk:7x7:5").claim, Outcome::kDraw);
  EXPECT_EQ(certificateOf("standard:6x6").claim, Outcome::kDraw);
  EXPECT_EQ(certificateOf("freestyle", kThreatWin).claim, Outcome::kWin);
  EXPECT_EQ(certificateOf("freestyle", std::string(kThreatWin) + "b7").claim, Outcome::kLoss);
}

TEST(Certificates, ProveGamesWithGravity) {
  EXPECT_EQ(certificateOf("connect4:4x4").claim, Outcome::kDraw);
  EXPECT_EQ(certificateOf("connect4", "4455").claim, Outcome::kWin);
  EXPECT_EQ(certificateOf("connect4", "44553").claim, Outcome::kLoss);
  EXPECT_EQ(certificateOf("connect4", "226744515337").claim, Outcome::kWin);
}

TEST(Certificates, ProveAWinByForcingBlackOntoAForbiddenCell) {
  const std::string moves = "h8 g6 f6 g5 f7 g4 h7 g3 g2 a1";
  const Certificate certificate = certificateOf("renju", moves);
  EXPECT_EQ(certificate.claim, Outcome::kLoss);
  EXPECT_NE(faultOf(inGame(certificate, "standard")), "");
}

TEST(Checker, ReadsVersion1) {
  for (const char* name : {"draw-version1.proof", "win-version1.proof"}) {
    EXPECT_EQ(faultOf(readFile(sourcePath(std::string("tests/fixtures/") + name))), "") << name;
  }
}

TEST(Checker, RejectsADefenceLeftOut) {
  for (Certificate certificate : {certificateOf("freestyle", kThreatWin),
                                  certificateOf("mnk:5x5:4"), certificateOf("connect4:4x4")}) {
    const auto lastReplies =
        std::find_if(certificate.nodes.rbegin(), certificate.nodes.rend(),
                     [](const Node& node) { return node.kind == Node::kReplies; });
    ++lastReplies->firstLink;
    --lastReplies->linkCount;
    EXPECT_THAT(faultOf(certificate), HasSubstr("fails at"));
  }
}

TEST(Checker, RejectsAChangedMove) {
  Certificate win = certificateOf("freestyle", kThreatWin);
  win.nodes[win.roots[0]].value = 0;
  EXPECT_THAT(faultOf(win), HasSubstr("fails at"));

  Certificate draw = certificateOf("tictactoe", "a1");
  draw.nodes[draw.roots[kO]].value = 8;
  EXPECT_THAT(faultOf(draw), HasSubstr("the strategy for o fails"));
}

TEST(Checker, RejectsABrokenPairing) {
  const Certificate whole = certificateOf("mnk:5x5:5");
  Certificate shorter = whole;
  firstOf(shorter, Node::kPairing).linkCount -= 2;
  EXPECT_THAT(faultOf(shorter), HasSubstr("no pair lies between"));

  Certificate overlapping = whole;
  overlapping.links[2] = overlapping.links[0];
  EXPECT_THAT(faultOf(overlapping), HasSubstr("cannot be paired"));

  Certificate bare = whole;
  bare.roots = {1, 1};
  EXPECT_THAT(faultOf(inGame(bare, "connect4:5x5:5")), HasSubstr("cannot be relied on"));
  EXPECT_THAT(faultOf(inGame(bare, "renju:5x5")), HasSubstr("cannot be relied on"));
}

TEST(Checker, TakesThePotentialOnlyBelowAHalf) {
  Certificate certificate;
  certificate.position = Position(Game::parse("mnk:5x1:3"));
  certificate.nodes.push_back({Node::kPotential});
  certificate.roots = {1, 1};
  EXPECT_EQ(faultOf(certificate), "");
  certificate.position = Position(Game::parse("mnk:6x1:3"));
  EXPECT_THAT(faultOf(certificate), HasSubstr("potential is too high"));
}

TEST(Checker, RejectsAWinThatOverlooksACounterFour) {
  // x's open four outruns o's closed three, but not a four.
  Certificate certificate = certificateOf("freestyle", "f8 a1 g8 a2 h8 a3");
  certificate.position.put({0, 3}, Stone::kO);
  EXPECT_THAT(faultOf(certificate), HasSubstr("the game is lost"));
}

TEST(Checker, RejectsACycle) {
  Certificate certificate = certificateOf("mnk:4x3:3");
  firstOf(certificate, Node::kMove).next = certificate.roots[0];
  EXPECT_THAT(faultOf(certificate), HasSubstr("cycle"));
}

TEST(Checker, RejectsTheWrongGame) {
  EXPECT_THAT(faultOf(inGame(certificateOf("mnk:4x4:4"), "mnk:4x4:3")), HasSubstr("fails at"));
  const Certificate overline = certificateOf("freestyle", "a8 a1 b8 c1 c8 e1 e8 g1 f8 i1");
  EXPECT_THAT(faultOf(inGame(overline, "standard")), HasSubstr("fails at"));
}

TEST(Checker, RejectsTheWrongClaim) {
  Certificate win = certificateOf("mnk:4x3:3");
  win.claim = Outcome::kLoss;
  EXPECT_THAT(faultOf(win), HasSubstr("fails at"));
  win.claim = Outcome::kDraw;
  win.roots.push_back(win.roots[0]);
  EXPECT_THAT(faultOf(win), HasSubstr("fails at"));

  Certificate draw = certificateOf("tictactoe");
  draw.claim = Outcome::kWin;
  draw.roots.pop_back();
  EXPECT_THAT(faultOf(draw), HasSubstr("fails at"));
}

TEST(Checker, RejectsEveryCutEvenWithItsChecksumMended) {
  const std::string bytes = sealed(certificateOf("tictactoe"));
  const std::string_view body = verify::kFormat.open(bytes, "proof");
  for (size_t size = 0; size < bytes.size(); ++size) {
    EXPECT_NE(faultOf(bytes.substr(0, size)), "");
    if (size < body.size()) {
      EXPECT_NE(faultOf(verify::kFormat.seal(body.substr(0, size))), "");
    }
  }
}

TEST(Checker, IncludesOnlyTheRulesAndTheBasics) {
  for (const auto& file : std::filesystem::directory_iterator(sourcePath("tools/verify"))) {
    for (const std::string& line : linesOf(readFile(file.path()))) {
      if (!line.starts_with("#include \"engine/")) continue;
      EXPECT_THAT(line, testing::ContainsRegex("engine/(game|base)/")) << file.path();
    }
  }
}

TEST(VerifyCommand, SaysWhatIsProvedOrWhyNot) {
  const std::string proof = sourcePath("tests/fixtures/draw-version1.proof");
  const Finished valid = runKinrow({"verify", proof});
  EXPECT_EQ(valid.status, 0);
  EXPECT_THAT(valid.out, HasSubstr("valid: draw for x to move in mnk:4x4:4"));
  EXPECT_THAT(runKinrow({"verify", "--format", "json", proof}).out,
              HasSubstr(R"("verdict":"draw")"));
  EXPECT_EQ(runKinrow({"verify", "--game", "tictactoe", proof}).status, 1);

  const ScratchFolder folder;
  EXPECT_EQ(runKinrow({"verify", folder.write("cut", readFile(proof).substr(0, 40))}).status, 1);
  EXPECT_EQ(runKinrow({"verify", folder.path("missing")}).status, 2);

  const std::string huge = folder.write("huge", readFile(proof));
  std::filesystem::resize_file(huge, verify::kFormat.maxBytes + 1);
  const Finished refused = runKinrow({"verify", huge});
  EXPECT_EQ(refused.status, 1);
  EXPECT_THAT(refused.out, HasSubstr("over the limit of 512 MB"));
}

}  // namespace
}  // namespace kinrow::test
