#include "tests/fuzz/targets.h"

#include <cstdlib>
#include <map>
#include <sstream>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/board/game_state.h"
#include "engine/eval/network.h"
#include "engine/game/notation.h"
#include "engine/game/referee.h"
#include "engine/json/tree_form.h"
#include "engine/prove/book.h"
#include "engine/prove/deep/goal_graph.h"
#include "engine/records/match_file.h"
#include "engine/records/position_reader.h"
#include "engine/records/record_reader.h"
#include "engine/records/record_writer.h"
#include "engine/records/tree_replay.h"
#include "protocol/session.h"
#include "tests/fuzz/platform/memory_file.h"
#include "tools/learning/sample_file.h"
#include "tools/learning/small/examples.h"
#include "tools/match/opening_file.h"
#include "tools/verify/certificate.h"

namespace kinrow::fuzz {
namespace {

void require(bool promise) {
  if (!promise) std::abort();
}

/// No mutation would survive a checksum, so the input is only the body of a file.
std::string sealedAs(std::string_view magic, std::string_view body, uint32_t version = 1) {
  return SealedFormat{magic, version, "", 0}.seal(body);
}

/// The last line ends any search at once.
void converse(std::string_view first, std::string_view input, std::string_view last) {
  // These would let the fuzzer write files, or take the machine's memory or time, by right.
  for (const char* const word :
       {"file", "hash", "memory", "thread", "perft", "database", "yxdb", "todb"}) {
    if (toLower(input).find(word) != std::string::npos) return;
  }
  const std::string script = std::string(first).append(input).append(last);
  SessionSettings settings;
  settings.options.hashMegabytes = 1;
  require(runSession(settings, memoryFile(script), File("/dev/null", File::Mode::kAppend)) == 0);
}

void fuzzUci(std::string_view input) {
  converse("isready\n", input, "\nquit\n");
}

void fuzzGomocup(std::string_view input) {
  converse("INFO max_node 50\n", input, "\nDONE\nEND\n");
}

/// The first line is the game, or empty.
void fuzzPosition(std::string_view input) {
  const size_t end = std::min(input.find('\n'), input.size());
  const auto game = end > 0 ? std::optional(Game::parse(input.substr(0, end))) : std::nullopt;
  const GameState state =
      records::readPosition(input.substr(end), {game, input.ends_with(' ')}).state;
  require(parseBoard(toFen(state.position()), state.game()) == state.position());
  require(state.isOver() || state.legalMoves() == referee::legalMoves(state.position()));
  match::parseOpening(input.substr(end), state.game());
}

void rewrite(const records::GameRecord& record) {
  json::treeAnswer(*records::treeOf(record));
  for (const std::string_view format : records::kWrittenFormats) {
    try {
      records::writeRecord(record, format);
    } catch (const Error&) {
      require(format == "psq" || records::isBinaryFormat(format));
    }
  }
}

/// The name and the first bytes keep the mutations within one format.
void readAs(const char* name, std::string_view head, std::string_view input) {
  const bool odd = input.size() % 2 != 0;
  records::ReadSettings settings{std::nullopt, odd, odd};
  settings.fileName = name;
  records::readRecords(std::string(head).append(input), settings,
                       {rewrite, [](const records::BadRecord&) {}});
}

void fuzzRecord(std::string_view input) {
  readAs("", "", input);
}

void fuzzRenLib(std::string_view input) {
  readAs("", "\xffRenLib\xff\x03\x04..........", input);
}

void fuzzPos(std::string_view input) {
  readAs("game.pos", std::string(1, static_cast<char>(input.size())), input);
}

void fuzzYixinDatabase(std::string_view input) {
  readAs("rapfi.db", "", input);
}

void fuzzBdt(std::string_view input) {
  readAs("", ",=[,,,88,,,]\n", input);
}

void fuzzRif(std::string_view input) {
  readAs("", "<database>", input);
}

void fuzzPlayOk(std::string_view input) {
  readAs("", "[Site \"PlayOK\"]\n", input);
}

void fuzzEpisode(std::string_view input) {
  readAs("", "{\"configuration\":", input);
}

void fuzzTree(std::string_view input) {
  rewrite(json::parseTree(input));
}

void fuzzMatch(std::string_view input) {
  const std::string line = records::toMatchLine(records::parseMatchLine(input));
  require(records::toMatchLine(records::parseMatchLine(trim(line))) == line);
}

void fuzzBook(std::string_view input) {
  const Book book(sealedAs("KINROWBK", input), "book");
  for (size_t index = 0; index < book.size(); ++index) {
    require(book.find(book.entry(index).key) == book.entry(index).score);
  }
  book.find(Book::keyOf(Position(book.game())));
}

/// Looks up the line that the book itself gives.
void fuzzStrategyBook(std::string_view input) {
  const StrategyBook book(StrategyBook::kFormat.seal(input), "book");
  Position position(book.game());
  for (auto win = book.find(position); win && win->move; win = book.find(position)) {
    require(position.isOpen(*win->move));
    position.place(*win->move);
  }
}

/// The input is the body of an entry.
void fuzzJournal(std::string_view input) {
  const Game game = Game::parse("freestyle");
  GoalGraph graph(game);
  NumberReader reader(input);
  std::vector<NodeId> ids{kEndNode};
  graph.strategies().addAll(reader, ids);
  while (!reader.isAtEnd()) graph.learn(Finding::read(reader, game, ids));
  graph.refreshAll();
}

/// An input that is not empty is repeated to the size of a network. One that begins with an
/// architecture's line is of version 2.
void fuzzWeights(std::string_view input) {
  const std::string_view name = input.substr(0, input.find(' '));
  const large::Architecture* const named = large::Architecture::named(name);
  const bool hasGravity = name == kGravityArchitecture;
  const std::string line(named != nullptr || hasGravity ? input.substr(0, input.find('\n') + 1)
                                                        : "");
  size_t size = hasGravity ? sizeof(gravity::Weights) : sizeof(small::Weights);
  if (named != nullptr) size = large::Weights(*named, line.ends_with("2\n")).values().size_bytes();
  std::string body(input.substr(line.size()));
  while (!body.empty() && body.size() < size) body += body;
  body.resize(std::min(body.size(), size));
  const Weights weights =
      Weights::decode(sealedAs("KINROWNN", line + body, line.empty() ? 1 : 2), "weights");
  static PatternBoard board(Game::parse("renju"));
  board.reset(GameState::parse("h8 i9 j8 i8 i7 g9 h9 h10", board.game()).position());
  const auto evaluate = []<class Kind>(const Kind& network) {
    typename Kind::Evaluator evaluator(network, board);
    evaluator.reset();
    MoveList moves;
    moves.push(squareOf({6, 7}));
    evaluator.rate(moves, {0, kNoSquare});
    require(std::abs(evaluator.value()) <= kLargestEvaluation &&
            squareIn(moves[0]) == squareOf({6, 7}));
  };
  std::visit(evaluate, *makeNetwork(weights, bestInstructionSet()));
}

/// The first line is the header's body, and the rest is a game's. The line's length picks the
/// version.
void fuzzSamples(std::string_view input) {
  const size_t end = std::min(input.find('\n'), input.size());
  std::string bytes;
  for (const std::string_view body :
       {input.substr(0, end), input.substr(std::min(end + 1, input.size()))}) {
    const std::string block = sealedAs("KINROWSP", body, 1 + end % 2);
    appendLittleEndian(bytes, block.size() | ~block.size() << 16, 4);
    bytes += block;
  }
  SampleReader reader(std::make_unique<std::istringstream>(bytes), "samples");
  PatternBoard board(reader.header().game);
  std::vector<small::Example> examples;
  while (const std::optional<SampleGame> game = reader.next())
    small::addExamples(board, *game, examples);
}

void fuzzCertificate(std::string_view input) {
  verify::checkCertificate(verify::parseCertificate(verify::kFormat.seal(input), "certificate"));
}

}  // namespace

void run(std::string_view target, std::string_view input) {
  static const std::map<std::string_view, void (*)(std::string_view)> targets{
      {"uci", fuzzUci},         {"gomocup", fuzzGomocup}, {"position", fuzzPosition},
      {"record", fuzzRecord},   {"match", fuzzMatch},     {"book", fuzzBook},
      {"weights", fuzzWeights}, {"samples", fuzzSamples}, {"certificate", fuzzCertificate},
      {"renlib", fuzzRenLib},   {"pos", fuzzPos},         {"yixin_database", fuzzYixinDatabase},
      {"bdt", fuzzBdt},         {"rif", fuzzRif},         {"playok", fuzzPlayOk},
      {"episode", fuzzEpisode}, {"tree", fuzzTree},       {"strategy_book", fuzzStrategyBook},
      {"journal", fuzzJournal}};
  require(targets.contains(target));
  try {
    targets.at(target)(input);
  } catch (const Error& refusal) {
    require(*refusal.what() != '\0');
  }
}

}  // namespace kinrow::fuzz
