#include "engine/records/record_writer.h"

#include <fmt/core.h>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/game/notation.h"
#include "engine/records/binary_pos.h"
#include "engine/records/formats.h"
#include "engine/records/pgn_writer.h"
#include "engine/records/replay.h"
#include "engine/records/sgf_writer.h"
#include "engine/records/svg_writer.h"
#include "engine/records/tokens.h"
#include "engine/records/tree_replay.h"
#include "engine/records/yixin_database.h"

namespace kinrow::records {
namespace {

std::string toMoveList(const GameRecord& record) {
  const std::string moves = toString(record.moves);
  if (!record.isSetUp()) return moves.empty() ? "startpos" : moves;
  return toFen(record.start) + (moves.empty() ? "" : " moves ") + moves;
}

/// Quotes a name that would read as a move, a status, a rule or a header.
std::string psqName(const std::string& name) {
  if (name.empty()) return "?";
  const bool isAmbiguous = toInteger(trim(std::string_view(name).substr(0, name.find(',')))) ||
                           !integersOf(name, ",; \t").empty() || looksLikePsq(name);
  return isAmbiguous ? "'" + name + "'" : name;
}

/// The winner and the rule come last, as in Gomocup's files. Piskvork stops reading before them.
std::string toPsq(const GameRecord& record) {
  if (record.isSetUp()) throw Error("psq cannot hold set-up stones; SGF can");
  const Game& game = record.game();
  std::string text = fmt::format("Piskvorky {}, 11:11, 0\n", game.shape());
  for (const Cell move : record.moves) {
    if (move == kPass) throw Error("psq cannot hold a pass; SGF can");
    text += fmt::format("{},{},0\n", move.column + 1, game.height() - move.row);
  }
  const int winner = record.result == Result::kXWins ? 1 : record.result == Result::kOWins ? 2 : 0;
  text += fmt::format("{}\n{}\n-1\n{},{}\n", psqName(record.players[kX]),
                      psqName(record.players[kO]), winner, game.spec());
  const bool isDrawnEarly = record.result == Result::kDraw && !finalState(record).isOver();
  return isDrawnEarly ? text.append(kPsqDrawLine) + "\n" : text;
}

}  // namespace

bool isBinaryFormat(std::string_view format) {
  return format == "lib" || format == "pos" || format == "db";
}

std::string writeRecord(const GameRecord& record, std::string_view format) {
  if (format == "moves") return toMoveList(record) + "\n";
  if (format == "fen") return toFen(finalState(record).position()) + "\n";
  if (format == "sgf") return toSgf(record);
  if (format == "psq") return toPsq(record);
  if (format == "pgn") return toPgn(record);
  if (format == "svg") return toSvg({&record, 1});
  if (format == "pos") return toBinaryPos(record);
  if (format != "lib" && format != "db") {
    throw Error("unknown format " + quote(format) +
                "; there are moves, fen, sgf, psq, pgn, svg, lib, pos and db");
  }
  RecordFileWriter writer(format);
  writer.add(record);
  return writer.finish();
}

std::string RecordFileWriter::add(const GameRecord& record) {
  if (isFull()) {
    throw Error(format_ == "pos"
                    ? "pos holds one game; use --number"
                    : fmt::format("a picture holds at most {} games; use --number", kMaxDiagrams));
  }
  std::string bytes;
  if (format_ == "svg") {
    diagrams_.push_back(record);
  } else if (format_ == "lib") {
    library_.add(*treeOf(record));
  } else if (format_ == "db") {
    requireYixinCanHold(record.game());
    GameTree tree = *treeOf(record);
    tree.markAsLibrary();
    visitNotes(tree, std::bind_front(&Notebook::add, &notes_));
  } else {
    bytes = writeRecord(record, format_);
  }
  ++count_;
  return bytes;
}

bool RecordFileWriter::isFull() const {
  return (format_ == "svg" && count_ == kMaxDiagrams) || (format_ == "pos" && count_ == 1);
}

std::string RecordFileWriter::finish() {
  if (count_ == 0) return "";
  if (format_ == "svg") return toSvg(diagrams_);
  if (format_ == "lib") return library_.finish();
  return format_ == "db" ? toYixinDatabase(notes_) : "";
}

}  // namespace kinrow::records
