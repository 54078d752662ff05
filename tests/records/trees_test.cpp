#include <filesystem>
#include <set>

#include "engine/base/error.h"
#include "engine/base/random.h"
#include "engine/game/canonical_form.h"
#include "engine/game/symmetry.h"
#include "engine/json/tree_form.h"
#include "engine/records/replay.h"
#include "engine/records/tree_replay.h"
#include "tests/records/helpers.h"
#include "tests/support/files.h"

namespace kinrow::records {
namespace {

using namespace std::string_literals;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

const std::string kLibHeader = "\xffRenLib\xff\x03\x00"s + std::string(10, '\xff');

std::string converted(std::string_view bytes, std::string_view format,
                      const ReadSettings& settings = {}) {
  RecordFileWriter writer(format);
  std::string file;
  for (const GameRecord& record : gamesIn(bytes, settings)) file += writer.add(record);
  return file + writer.finish();
}

/// Each node that has a move or a comment: the moves up to it, its comment and its labels.
std::multiset<std::string> factsOf(const GameTree& tree, bool withLabels = true) {
  std::multiset<std::string> facts;
  std::vector<std::string> paths(tree.size());
  for (NodeId node = kRoot; node < tree.size(); ++node) {
    if (node != kRoot) paths[node] = paths[tree[node].parent];
    if (tree[node].move) paths[node] += toString(*tree[node].move) + " ";
    if (!tree[node].move && tree[node].text("C").empty()) continue;
    std::map<Cell, std::string> labels;
    for (const auto& [cell, text] : tree.labelsAt(node)) labels[cell] = text;
    std::string fact = paths[node] + "{" + std::string(tree[node].text("C")) + "}";
    for (const auto& [cell, text] : labels)
      fact += withLabels && !text.empty() ? toString(cell) + text : "";
    facts.insert(fact);
  }
  return facts;
}

std::multiset<std::string> factsIn(std::string_view bytes, bool withLabels = true) {
  return factsOf(*treeOf(gamesIn(bytes).at(0)), withLabels);
}

GameRecord randomLibrary(Random& random) {
  const std::vector<std::string> texts{"a]b\\c", "title\nbody\nmore", "五子棋", "x:y", "(;)"};
  GameTree tree(Game::parse("renju"));
  std::vector<GameState> states{GameState(tree.game())};
  while (tree.size() < 60) {
    const auto parent = static_cast<NodeId>(random.below(static_cast<int>(tree.size())));
    GameState state = states[parent];
    if (state.isOver()) continue;
    const Cell move = random.below(12) == 0 ? kPass : random.pick(state.legalMoves());
    if (tree.findMove(parent, move) != kNoNode) continue;
    const NodeId node = tree.addMove(parent, state.toMove(), move);
    state.play(move);
    if (random.below(3) == 0) tree[node].add("C", random.pick(texts));
    if (random.below(3) == 0) tree.addLabel(node, random.pick(state.position().openCells()), "甲");
    states.push_back(state);
  }
  return recordOfTree(std::move(tree));
}

TEST(Trees, SgfLosesNothing) {
  const std::string sgf =
      "(;FF[4]GM[4]CA[UTF-8]SZ[15]RU[Soosyrv-8]AP[a\\:b:1]PB[Ann]RE[W+R]XY[ odd\t\\] "
      "][two]C[root]\n"
      ";B[hh]LB[aa:A][bb:五]TR[cc:dd];W[hg]SW[];C[no move]\n"
      "(;B[ii]5A[aa][ab];W[]BM[2])\n"
      "(;B[hh]C[illegal];W[zz])\n"
      "(;AB[aa]PL[W];W[bb]))\n";
  EXPECT_EQ(converted(sgf, "sgf"), sgf);
}

TEST(Trees, KeepARuleThatTheyAreNotReadBy) {
  EXPECT_THAT(converted("(;RU[Japanese];B[hh])", "sgf", given("caro")),
              HasSubstr("RU[caro]KT[RU:Japanese]"));
}

TEST(Trees, SurviveEachFormatThatHoldsThem) {
  Random random(1);
  for (int trial = 0; trial < 20; ++trial) {
    const GameRecord record = randomLibrary(random);
    const std::string sgf = writeRecord(record, "sgf");
    EXPECT_EQ(factsIn(sgf), factsOf(*record.tree));
    EXPECT_EQ(factsIn(converted(converted(sgf, "lib"), "sgf")), factsOf(*record.tree));
    EXPECT_EQ(factsOf(*json::parseTree(jsonLine(json::treeAnswer(*record.tree))).tree),
              factsOf(*record.tree));
    EXPECT_EQ(gamesIn(converted(sgf, "pgn")).at(0).tree->size(), record.tree->size());
  }
}

TEST(Trees, PgnKeepsVariationsCommentsAndTags) {
  const std::string sgf = converted(
      "[Event \"Cup\"]\n[Mood \"calm\"]\n[Variant \"cfour\"]\n{start} 1. 4 {one} 4?! ({why} 1... 3 "
      "2. 3 (2. 1)) 2. 5 *",
      "sgf");
  EXPECT_THAT(sgf, HasSubstr("EV[Cup]KT[Mood:calm]C[start]\n;B[df]C[one]\n(;W[de]DO[];B[ef])\n(;W["
                             "cf]C[why]\n(;B[ce])\n(;B[af])))"));
  EXPECT_EQ(converted(converted(sgf, "pgn"), "sgf"), sgf);
}

TEST(Trees, JsonNamesTheBadNode) {
  EXPECT_THAT([] { json::parseTree(R"({"game":"renju","nodes":[{},{"parent":1,"move":"h8"}]})"); },
              ThrowsMessage<Error>(HasSubstr("node 1: its parent")));
  EXPECT_THAT([] { json::parseTree(R"({"game":"renju","nodes":[{"tags":[["C]B[","aa"]]}]})"); },
              ThrowsMessage<Error>(HasSubstr("node 0: a tag's name")));
}

TEST(RenLib, ReadsCommentsLabelsMarksAndPasses) {
  const std::string lib = kLibHeader + "\x78\x08title\x08one\r\ntwo\0\0"s +
                          "\x68\xd1\x00\x01\xce\xe5\0\0"s +  // a marked leaf with a label in GBK
                          "\x11\xc3\x00\x01Z\0"s +           // only a label
                          "\x00\x20ol\xe4\0"s + "\x79\x40"s;
  EXPECT_THAT(
      converted(lib, "sgf"),
      HasSubstr(";B[hh]C[title\none\ntwo]LB[hg:五]MA[hg]LB[ab:Z]\n(;W[hg])\n(;W[]C[old];B[ih]))"));
}

TEST(RenLib, JoinsGamesAndRefusesWhatItCannotHold) {
  EXPECT_THAT(converted(converted("h8 i9 j10\nh8 i9 g7\n", "lib"), "sgf"),
              HasSubstr(";B[hh];W[ig]\n(;B[jf])\n(;B[gi]))"));
  EXPECT_THROW(converted("4453", "lib"), Error);
  EXPECT_THROW(converted("(;AB[aa];W[hh])", "lib"), Error);
}

TEST(BinaryRecords, NameThePlaceOfDamage) {
  const auto refusalOf = [](const std::string& bytes, const char* name = "") -> std::string {
    try {
      ReadSettings settings;
      settings.fileName = name;
      return outline(bytes, settings).at(0);
    } catch (const Error& error) {
      return error.what();
    }
  };
  EXPECT_THAT(refusalOf(kLibHeader + "\x78\x00\x70\x00"s), HasSubstr("byte 22: 0x70 is no cell"));
  EXPECT_THAT(refusalOf(kLibHeader + "\x78\x08text"), HasSubstr("byte 22: a text has no end"));
  EXPECT_THAT(refusalOf(kLibHeader + "\x78\xc0"), HasSubstr("byte 22: it ends before"));
  EXPECT_THAT(refusalOf("\x05\x70\x71", "a.pos"),
              HasSubstr("byte 3: it announces 5 moves and has 2"));
  EXPECT_THAT(refusalOf("\x02\x70\xe5"), HasSubstr("move 2: 'byte 2' is off"));
  const std::string db = converted("h8 i9", "db");
  EXPECT_THAT(refusalOf(db.substr(0, db.size() - 1)), HasSubstr("record 4, at byte"));
  EXPECT_THAT(refusalOf("\x04\x22\x4d\x18\x60\x40"), HasSubstr("damaged after byte"));
  EXPECT_THAT(refusalOf("<database>\n<games>\n<game></games>"), HasSubstr("damaged in line 3"));
  EXPECT_THAT(refusalOf("{\"configuration\":\n{,"), HasSubstr("2: the episode's JSON is damaged"));
}

TEST(BinaryPos, IsToldFromTextOfItsLength) {
  EXPECT_EQ(converted("h8 i8 g8 pass j8", "pos", given("renju")), "\x05\x70\x71\x6f\xf0\x72");
  EXPECT_EQ(outline("\x05\x70\x71\x6f\xf0\x72"), Lines{"renju h8 i8 g8 pass j8"});
  EXPECT_EQ(outline("\nh8i9j1k2l3"), Lines{"freestyle h8 i9 j1 k2 l3"});
  EXPECT_THROW(converted("h8\nh9 h10", "pos"), Error);
}

TEST(YixinDatabase, KeepsClaimsLabelsAndComments) {
  const std::string db =
      converted("(;RU[renju];B[hh]LB[hg:A];W[hg]KC[w -29990 12 3]C[五\nb];B[])", "db");
  EXPECT_THAT(db, HasSubstr("\x02\x0f\x0f\x07\x07\x06\x07\x0a\x00w\xda\x8a\x33\x00五\nb"s));
  EXPECT_EQ(converted(db, "db"), db);
  EXPECT_THAT(converted(db, "sgf"), testing::ContainsRegex("C.五\nb.KC.w -29990 12 3.;B..[)]"));
}

TEST(YixinDatabase, ReadsOneThatRapfiWrote) {
  const std::string sgf =
      converted(test::readFile(test::sourcePath("tests/fixtures/rapfi.db")), "sgf");
  EXPECT_THAT(sgf, testing::AllOf(HasSubstr("RU[renju]"), HasSubstr("C[直指]"), HasSubstr(":A]"),
                                  HasSubstr("KC[w -29991 20")));
}

TEST(TournamentRecords, KeepSwapsAndOffers) {
  const std::string opening = ";B[hh];W[hg];B[hi]SW[];W[hj];B[ig]FA[jh]";
  EXPECT_THAT(converted("Cup, 1=[Ann,Ben,-,8889878699,k8,R,a, b]", "sgf"),
              HasSubstr("RU[renju]PB[Ann]PW[Ben]RE[W+]GC[a, b]EV[Cup, 1]\n" + opening));
  const std::string rif = R"(<?xml version="1.0"?><database>
    <rules><rule id="1" name="RIF"/><rule id="2" name="Gomoku - swap2"/></rules>
    <players><player id="1" name="Ann" surname="A &amp; B"/></players>
    <games><game id="7" rule="1" black="1" white="9" bresult="0.5" alt="j8" swap="R">
      <move>h8 h9 h7 h6 i9</move><info>note</info></game>
    <game rule="2"><move>h8 h8</move></game><game rule="2"><move/></game></games></database>)";
  EXPECT_EQ(outline(rif),
            (Lines{"renju h8 h9 h7 h6 i9", "6: move 2: h8 is occupied", "standard startpos"}));
  ReadSettings settings;
  std::string sgf;
  readRecords(rif, settings,
              {[&](const GameRecord& record) { sgf += writeRecord(record, "sgf"); },
               [](const BadRecord&) {}});
  EXPECT_THAT(sgf, HasSubstr("PB[Ann A & B]RE[0]GC[note]OR[RIF]KT[id:7]\n" + opening));
}

TEST(PlayOk, GivesEachSeatItsColour) {
  for (const auto& [opening, black] : std::vector<std::pair<std::string, std::string>>{
           {"1. h8 i9 2. j8 black 3. i7 a1 4. a2", "two"},
           {"1. h8 i9 2. j8 white 3. -- i7 4. a1 a2", "one"},
           {"1. h8 i9 2. j8 i7 3. a1 -- 4. black a2", "one"},
           {"1. h8 i9 2. j8 i7 3. a1 -- 4. white -- 5. a2", "two"}}) {
    const GameRecord record = gamesIn(
                                  "[Site \"PlayOK\"]\n[Black \"one\"]\n[White \"two\"]\n[GameType "
                                  "\"61,15\"]\n[BlackElo \"1\"]\n" +
                                  opening + " 1-0")
                                  .at(0);
    EXPECT_EQ(toString(record.moves), "h8 i9 j8 i7 a1 a2") << opening;
    EXPECT_EQ(record.players[kX], black) << opening;
    EXPECT_EQ(record.result, winFor(black == "one" ? kX : kO)) << opening;
    EXPECT_EQ(record.tree->header(black == "one" ? "BR" : "WR"), "1") << opening;
  }
}

TEST(LittleGolem, ReadsASwapAndNamesOtherGames) {
  const std::string head = "(;FF[4]SZ[19]PB[A]PW[B]SO[http://www.littlegolem.com]EV[";
  const GameRecord record =
      gamesIn(head + "gomoku.ch.1];B[jj];W[swap];B[j11];W[aa];B[resign])").at(0);
  EXPECT_EQ(toString(record.moves), "j10 j11 a19");
  EXPECT_THAT(record.players, ElementsAre("B", "A"));
  EXPECT_EQ(record.result, Result::kXWins);
  EXPECT_THAT(outline(head + "hex.ch.1];B[jj])"), ElementsAre(HasSubstr("'hex' is not Gomoku")));
}

TEST(ConnectX, TakesTheActiveAgentsActionAndALosingLastOne) {
  const auto step = [](int x, const char* xStatus, int o, const char* oStatus,
                       const char* oReward = "0") {
    return "[{\"reward\":0,\"action\":" + std::to_string(x) + ",\"status\":\"" + xStatus +
           "\"},{\"reward\":" + oReward + ",\"action\":" + std::to_string(o) + ",\"status\":\"" +
           oStatus + "\"}]";
  };
  const std::string episode = R"({"configuration":{"columns":5,"rows":4,"inarow":3},"steps":[)" +
                              step(0, "ACTIVE", 0, "INACTIVE") + "," +
                              step(2, "INACTIVE", 0, "ACTIVE") + "," +
                              step(0, "DONE", 9, "INVALID", "null") + "]}";
  EXPECT_THAT(outline(episode), ElementsAre(HasSubstr("no open column"), "connect4:5x4:3 c1"));
  EXPECT_EQ(gamesIn(episode).at(0).result, Result::kXWins);
}

TEST(CanonicalForm, IsSharedByAllImagesAndMapsMovesBack) {
  Random random(3);
  for (const char* spec : {"tictactoe", "connect4", "mnk:5x4:4", "renju"}) {
    for (int trial = 0; trial < 50; ++trial) {
      const Game game = Game::parse(spec);
      const int symmetry = random.below(symmetryCount(game));
      Position position(game);
      Position image(game);
      for (int left = random.below(6); left > 0; --left) {
        const Cell move = random.pick(position.openCells());
        position.place(move);
        image.place(transform(game, symmetry, move));
      }
      const CanonicalForm form(position);
      EXPECT_EQ(form.key(), CanonicalForm(image).key());
      Position least = positionOfKey(game, form.key());
      const Cell move = random.pick(least.openCells());
      least.place(move);
      position.place(form.fromImage(move));
      EXPECT_EQ(CanonicalForm(least).key(), CanonicalForm(position).key());
    }
  }
}

TEST(Trees, EverySampleOpensAndSurvivesRenLib) {
  const std::filesystem::path folder = test::sharedDataPath("records");
  if (!exists(folder)) GTEST_SKIP() << "the public records are not here";
  int libraries = 0;
  for (const auto& file : std::filesystem::directory_iterator(folder)) {
    const std::string name = file.path().filename();
    if (name == "SOURCES.txt") continue;
    SCOPED_TRACE(name);
    const std::vector<GameRecord> games = gamesIn(
        test::readFile(file.path()), {.game = {}, .zeroBased = name.starts_with("connect4")});
    EXPECT_EQ(games.size() == 266, name == "playok-266-games.txt");
    for (const GameRecord& game : games) {
      const std::string sgf = writeRecord(game, "sgf");
      EXPECT_EQ(converted(sgf, "sgf"), sgf);
      if (game.game().shape() != "15x15") continue;
      std::multiset<std::string> facts = factsIn(converted(converted(sgf, "lib"), "sgf"));
      // A library has no other place for the game's comment.
      if (!treeOf(game)->header("GC").empty())
        std::erase_if(facts, [](const auto& fact) { return fact[0] == '{'; });
      EXPECT_TRUE(facts == factsIn(sgf));
      ++libraries;
    }
  }
  EXPECT_GT(libraries, 280);
}

}  // namespace
}  // namespace kinrow::records
