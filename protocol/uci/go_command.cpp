#include "protocol/uci/go_command.h"

#include <algorithm>
#include <limits>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/game/notation.h"

namespace kinrow::protocol {
namespace {

/// Numbers are clamped, not refused: a clock that has run out or is absurdly full still wants a
/// move.
int clampedCount(int64_t value) {
  return static_cast<int>(std::clamp<int64_t>(value, 0, kMaxCells));
}

Milliseconds clampedTime(int64_t value) {
  constexpr int64_t kTenYears = int64_t{10} * 365 * 24 * 3600 * 1000;
  return Milliseconds(std::clamp<int64_t>(value, 0, kTenYears));
}

struct GoKeyword {
  std::string_view name;
  std::string_view ugiName;
  bool takesNumber;
  void (*apply)(Limits&, int64_t);
};

constexpr std::string_view kSearchMoves = "searchmoves";

// clang-format off
constexpr std::array<GoKeyword, 15> kGoKeywords{{
    {"wtime", "p1time", true, [](Limits& l, int64_t n) { l.timeLeft[kX] = clampedTime(n); }},
    {"btime", "p2time", true, [](Limits& l, int64_t n) { l.timeLeft[kO] = clampedTime(n); }},
    {"winc", "p1inc", true, [](Limits& l, int64_t n) { l.increment[kX] = clampedTime(n); }},
    {"binc", "p2inc", true, [](Limits& l, int64_t n) { l.increment[kO] = clampedTime(n); }},
    {"movestogo", "", true, [](Limits& l, int64_t n) { if (n > 0) l.movesToGo = clampedCount(n); }},
    {"movetime", "", true, [](Limits& l, int64_t n) { l.moveTime = clampedTime(n); }},
    {"depth", "", true, [](Limits& l, int64_t n) { l.depth = clampedCount(n); }},
    {"nodes", "", true, [](Limits& l, int64_t n) { l.nodes = std::max<int64_t>(n, 0); }},
    {"mate", "", true, [](Limits& l, int64_t n) { l.matePlies = 2 * clampedCount(n) - 1; }},
    {"infinite", "", false, [](Limits& l, int64_t) { l.infinite = true; }},
    {"ponder", "", false, [](Limits& l, int64_t) { l.ponder = true; }},
    {"solve", "", false, [](Limits& l, int64_t) { l.goal = Goal::kDistance; }},
    {"vcf", "", false, [](Limits& l, int64_t) { l.goal = Goal::kDistance; l.only = Threats::kVcf; }},
    {"vct", "", false, [](Limits& l, int64_t) { l.goal = Goal::kDistance; l.only = Threats::kVct; }},
    {kSearchMoves, "", false, [](Limits&, int64_t) {}},
}};
// clang-format on

const GoKeyword* findGoKeyword(std::string_view word) {
  const auto* const found = std::ranges::find_if(kGoKeywords, [&](const GoKeyword& keyword) {
    return equalsIgnoringCase(word, keyword.name) || equalsIgnoringCase(word, keyword.ugiName);
  });
  return found == kGoKeywords.end() ? nullptr : found;
}

void addSearchMove(std::string_view word, const GameState& state, std::vector<Cell>& moves) {
  if (state.isOver()) return;
  const Cell move = parseMove(word, state.position());
  if (std::ranges::count(moves, move) == 0) moves.push_back(move);
}

}  // namespace

bool looksLikeMove(std::string_view word) {
  return word.size() == 1 || !std::ranges::all_of(word, isLetter) ||
         equalsIgnoringCase(word, "pass");
}

GoCommand parseGo(std::string_view arguments, const GameState& state) {
  const std::vector<std::string_view> words = splitWords(arguments);
  GoCommand command;
  Limits& limits = command.limits;
  bool inSearchMoves = false;
  for (size_t at = 0; at < words.size(); ++at) {
    const GoKeyword* const keyword = findGoKeyword(words[at]);
    if (equalsIgnoringCase(words[at], "seed") && at + 1 < words.size() &&
        toInteger(words[at + 1])) {
      command.seed = *toInteger(words[++at]);
      continue;
    }
    if (keyword == nullptr) {
      if (inSearchMoves && looksLikeMove(words[at])) {
        addSearchMove(words[at], state, limits.searchMoves);
      } else {
        command.ignored.append(command.ignored.empty() ? "" : " ") += words[at];
      }
      continue;
    }
    inSearchMoves = keyword->name == kSearchMoves;
    std::optional<int64_t> number = 0;
    if (keyword->takesNumber) {
      const std::string name = toLower(words[at]);
      const std::string_view text = ++at < words.size() ? words[at] : "";
      number = toInteger(text);
      if (!number) throw Error(name + " must be a whole number, not " + quote(text));
    }
    keyword->apply(limits, *number);
  }
  return command;
}

}  // namespace kinrow::protocol
