#include "protocol/gomocup/yixin_marks.h"

#include <fmt/core.h>

#include "engine/base/text.h"
#include "engine/database/exporter.h"
#include "engine/study/move_value.h"

namespace kinrow::protocol::yixin {
namespace {

using records::Claim;

/// For the side that plays there: `w5` is proved, `w?` only claimed, and `63%` an estimate.
std::string tagOf(const Line& line, const std::optional<Claim>& claim) {
  if (line.verdict.isDraw()) return "d";
  if (line.verdict.isKnown()) {
    const std::optional<int> plies = line.verdict.withinPlies;
    return (line.verdict.isWin() ? "w" : "l") + (plies ? std::to_string(*plies) : "*");
  }
  if (claim && claim->mark != 0) return claim->mark + std::string(claim->isDecisive() ? "?" : "");
  if (line.hasValue()) return study::percentText(line);
  return claim && claim->bound == Claim::kExact ? study::percentText({{}, {-claim->score}, {}})
                                                : "";
}

/// Up to four characters, the first in the highest byte.
int packedTag(std::string_view tag) {
  int packed = 0;
  for (const char c : tag.substr(0, 4)) packed = packed << 8 | c;
  return tag.empty() ? -1 : packed;
}

/// The fork has room for six bytes, and stops at a blank.
std::string cellText(std::string_view label) {
  constexpr size_t kRoom = 6;
  std::string text;
  for (size_t length = 0; (length = utf8LengthOf(label)) > 0 && text.size() + length <= kRoom;
       label.remove_prefix(length)) {
    if (!isBlank(label[0])) text += label.substr(0, length);
  }
  return text;
}

}  // namespace

std::vector<std::string> cellLines(const database::Exploration& found, const Grid& grid,
                                   bool isFork) {
  std::vector<std::string> lines;
  for (const database::ExploredMove& move : found.moves) {
    if (move.line.move() == kPass) continue;
    std::string tag = tagOf(move.line, move.claim);
    if (tag.empty() && move.tally.games > 0)
      tag = fmt::format("{}g", std::min<int64_t>(move.tally.games, 999));
    if (!isFork) {
      const bool hasLetter =
          !move.label.empty() && (isLetter(move.label[0]) || isDigit(move.label[0]));
      tag = !tag.empty() && !isDigit(tag[0]) ? tag.substr(0, 1)
            : hasLetter                      ? move.label.substr(0, 1)
                                             : "*";
    }
    const Claim claim = move.claim.value_or(Claim());
    const bool isRated = move.line.hasValue();
    const std::string text = cellText(move.label);
    const std::string tail = fmt::format(
        "{} {} {} {} {}{}{}", packedTag(tag), isRated ? -move.line.score.points : claim.score,
        isRated ? move.depth : claim.depth, static_cast<int>(isRated ? Claim::kExact : claim.bound),
        move.comment.empty() ? 0 : 1, text.empty() ? "" : " ", text);
    std::vector<Cell> cells = move.twins;
    cells.push_back(move.line.move());
    for (const Cell cell : cells) {
      const auto [first, second] = grid.numbersOf(cell);
      lines.push_back(fmt::format("{} {} {}", first, second, tail));
    }
  }
  return lines;
}

std::string recordLine(const std::optional<database::Entry>& entry) {
  if (!entry) return "ONE 0 0 0 0";
  const Claim claim = database::claimOf(*entry).value_or(Claim());
  const char* const source = entry->proof.verdict.isKnown() ? " proved"
                             : claim.isDecisive()           ? " claimed"
                                                            : "";
  return fmt::format("ONE {} {} {} {}{}", claim.mark == 0 ? -1 : claim.mark, claim.score,
                     claim.depth, static_cast<int>(claim.bound), source);
}

std::string commentLines(std::string_view comment) {
  std::string text = "TEXT \"";
  for (const char c : comment) {
    if (c == '"' || c == '\\') text += '\\';
    text += c;
  }
  return text + '"';
}

}  // namespace kinrow::protocol::yixin
