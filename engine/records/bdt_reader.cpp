// RenjuBase's .bdt: a game a line, as EVENT=[BLACK,WHITE,RESULT,MOVES,FIFTH,SWAP,COMMENT].

#include <algorithm>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/records/formats.h"
#include "engine/records/opening_tags.h"
#include "engine/records/replay.h"
#include "engine/records/text_encoding.h"
#include "engine/records/tokens.h"
#include "engine/records/tree_replay.h"

namespace kinrow::records {
namespace {

enum BdtField : uint8_t { kBdtBlack, kBdtWhite, kBdtResult, kBdtMoves, kBdtFifth, kBdtSwap };
constexpr int kBdtCommas = 6;

bool isBdtLine(std::string_view line) {
  const size_t open = line.find("=[");
  return open != std::string_view::npos && std::ranges::count(line.substr(open), ',') >= kBdtCommas;
}

void playBdtMoves(std::string_view digits, Replay& replay) {
  const auto valueOf = [](char c) { return std::string_view("0123456789abcdef").find(toLower(c)); };
  for (; !digits.empty(); digits.remove_prefix(2)) {
    const std::string_view pair = digits.substr(0, 2);
    if (pair.size() < 2 || std::max(valueOf(pair[0]), valueOf(pair[1])) == std::string_view::npos) {
      replay.fail(quote(pair) + " is not a move, which is two hexadecimal digits");
    }
    const Cell cell{static_cast<int>(valueOf(pair[0])) - 1, static_cast<int>(valueOf(pair[1])) - 1};
    if (cell != kPass && !replay.game().contains(cell))
      replay.fail(quote(pair) + " is off the board");
    replay.play(cell);
  }
}

/// These letters skip I.
std::vector<Cell> bdtOffers(std::string_view text, const Game& game) {
  std::vector<Cell> offers;
  for (const std::string_view word : splitWords(text)) {
    std::optional<Cell> cell = parsePoint(word, game);
    if (cell && cell->column > 'i' - 'a') --cell->column;
    if (cell && isDigit(word[1]) && game.contains(*cell)) offers.push_back(*cell);
  }
  return offers;
}

GameRecord readBdtLine(std::string_view line, const Reading& reading) {
  if (!isBdtLine(line) || !line.ends_with(']')) {
    throw Error("a game is written EVENT=[BLACK,WHITE,RESULT,MOVES,FIFTH,SWAP,COMMENT], not " +
                quote(line));
  }
  const size_t open = line.find("=[");
  std::string_view rest = line.substr(open + 2, line.size() - open - 3);
  std::array<std::string_view, kBdtCommas> fields;
  for (std::string_view& field : fields) {
    field = trim(rest.substr(0, rest.find(',')));
    rest.remove_prefix(rest.find(',') + 1);
  }
  Replay replay{
      GameState(reading.gameFor({reading.settings().game ? "" : "renju", BoardSize{15, 15}}))};
  playBdtMoves(fields[kBdtMoves], replay);
  const std::string_view result = fields[kBdtResult];
  GameRecord record = replay.finish(result == "+"   ? Result::kXWins
                                    : result == "-" ? Result::kOWins
                                    : result == "=" ? Result::kDraw
                                                    : Result::kOngoing);
  record.players = {readableName(fields[kBdtBlack]), readableName(fields[kBdtWhite])};
  record.comment = readableText(rest);

  GameTree tree = *treeOf(record);
  const std::string_view event = trim(line.substr(0, open));
  if (event != ",") tree[kRoot].add("EV", readableText(event));
  markSwaps(tree, fields[kBdtSwap]);
  markOffers(tree, bdtOffers(fields[kBdtFifth], record.game()));
  record.tree = std::make_shared<const GameTree>(std::move(tree));
  return record;
}

}  // namespace

bool looksLikeBdt(std::string_view text) {
  TextLines lines(text);
  if (isBdtLine(lines.text())) return true;
  lines.advance();
  return isBdtLine(lines.text());
}

void readBdt(std::string_view text, Reading& reading) {
  for (TextLines lines(text); !lines.atEnd(); lines.advance()) {
    if (lines.text().starts_with('#') && !isBdtLine(lines.text())) continue;
    reading.at(lines.number());
    reading.deliver([&] { return readBdtLine(lines.text(), reading); });
  }
}

}  // namespace kinrow::records
