#include "engine/records/pgn_writer.h"

#include <algorithm>

#include <fmt/core.h>

#include "engine/base/text.h"
#include "engine/records/chess_notation.h"

namespace kinrow::records {
namespace {

std::string pgnTag(std::string_view name, std::string_view value) {
  std::string escaped;
  for (const char c : value) {
    if (c == '"' || c == '\\') escaped += '\\';
    escaped += isBlank(c) ? ' ' : c;
  }
  return fmt::format("[{} \"{}\"]\n", name, escaped.empty() ? "?" : escaped);
}

std::vector<std::string> pgnMoves(const GameRecord& record) {
  std::vector<std::string> tokens;
  int number = 1;
  for (size_t ply = 0; ply < record.moves.size(); ++ply) {
    if (record.moverAt(ply) == kX) {
      tokens.push_back(fmt::format("{}.", number));
    } else {
      if (ply == 0) tokens.emplace_back("1...");
      ++number;
    }
    tokens.push_back(record.moves[ply] == kPass ? "--" : toDrop(record.moves[ply]));
  }
  return tokens;
}

/// PGN has no way to escape a brace.
std::string pgnComment(std::string text) {
  std::ranges::replace(text, '{', '(');
  std::ranges::replace(text, '}', ')');
  std::ranges::replace_if(text, isBlank, ' ');
  return "{" + text + "}";
}

std::string wrapTokens(const std::vector<std::string>& tokens) {
  constexpr size_t kLineLength = 79;
  std::string text;
  size_t lineStart = 0;
  for (const std::string& token : tokens) {
    const bool fits = text.size() - lineStart + 1 + token.size() <= kLineLength;
    if (!text.empty()) text += fits ? ' ' : '\n';
    if (!fits) lineStart = text.size();
    text += token;
  }
  return text;
}

}  // namespace

std::string toPgn(const GameRecord& record, std::string_view round) {
  constexpr std::array<std::string_view, 4> kResults{"*", "1-0", "0-1", "1/2-1/2"};
  const std::string_view result = kResults[static_cast<size_t>(record.result)];
  const std::string spec = record.game().spec();

  std::string tags = pgnTag("Event", "?") + pgnTag("Site", "?") + pgnTag("Date", "????.??.??") +
                     pgnTag("Round", round) + pgnTag("White", record.players[kX]) +
                     pgnTag("Black", record.players[kO]) + pgnTag("Result", result) +
                     pgnTag("Variant", chessVariantOf(record.game()).value_or(spec));
  if (record.isSetUp()) tags += pgnTag("SetUp", "1") + pgnTag("FEN", toChessFen(record.start));

  std::vector<std::string> tokens = pgnMoves(record);
  if (!record.comment.empty()) tokens.push_back(pgnComment(record.comment));
  tokens.emplace_back(result);
  return tags + "\n" + wrapTokens(tokens) + "\n\n";
}

}  // namespace kinrow::records
