#include "tools/match/gomocup_openings.h"

#include <fmt/core.h>

#include "engine/base/text.h"
#include "engine/records/tokens.h"
#include "tools/match/forfeit.h"

namespace kinrow::match {

void requireGomocupKnows(OpeningRule rule) {
  if (rule == OpeningRule::kSwap2 || rule == OpeningRule::kSoosyrv8) return;
  throw Error(
      fmt::format("the Gomocup protocol has a dialogue only for swap2 and soosyrv8, not for {}; "
                  "kinrow openings --opening-rule makes openings that need none",
                  nameOf(rule)));
}

std::string OpeningQuestion::lines() const {
  std::string list;
  for (const std::vector<Cell>* const cells : {&opening_.stones(), &opening_.offers()}) {
    for (const Cell cell : *cells)
      list += fmt::format("{},{}\n", cell.column, opening_.game().height() - 1 - cell.row);
  }
  if (opening_.rule() == OpeningRule::kSwap2) return "SWAP2BOARD\n" + list + "DONE\n";
  const OpeningStep::Kind kind = opening_.step().kind;
  const size_t stones = opening_.stones().size();
  if (stones == 0) return "yxsoosorvstep1\n";
  std::string step = "6";
  if (stones == 3) step = kind == OpeningStep::kSwap ? "2" : "3";
  if (stones == 4 && kind != OpeningStep::kPick)
    step = fmt::format("{} {}", kind == OpeningStep::kSwap ? 4 : 5, opening_.count());
  return fmt::format("yxsoosorvstep{}\n{}done\n", step, list);
}

bool OpeningQuestion::read(std::string_view line) {
  if (line.starts_with("UNKNOWN")) {
    throw Forfeit(Ending::kProtocol, fmt::format("does not know {}: it answered {}",
                                                 nameOf(opening_.rule()), quote(line)));
  }
  return opening_.rule() == OpeningRule::kSwap2 ? readSwap2(line) : readSoosyrv(line);
}

/// SWAP always takes Black, which after five stones the chooser holds already.
bool OpeningQuestion::readSwap2(std::string_view line) {
  const bool holdsBlack = opening_.step().holder == kX;
  if (equalsIgnoringCase(line, "SWAP")) {
    actions_.push_back({holdsBlack ? OpeningAction::kStay : OpeningAction::kSwap});
    return true;
  }
  const std::vector<int64_t> numbers = records::integersOf(line, ", \t");
  if (numbers.empty() || numbers.size() % 2 != 0) return false;
  if (opening_.step().kind == OpeningStep::kSwap && numbers.size() == 2) {
    actions_.push_back({holdsBlack ? OpeningAction::kSwap : OpeningAction::kStay});
    move_ = cellOf(numbers[0], numbers[1]);
    return true;
  }
  if (numbers.size() != (opening_.stones().empty() ? 6 : 4))
    throw Forfeit::illegalMove(quote(line) + " is a wrong number of stones");
  if (opening_.step().kind == OpeningStep::kSwap) actions_.push_back({OpeningAction::kMore});
  for (size_t at = 0; at < numbers.size(); at += 2)
    actions_.push_back({OpeningAction::kStone, {cellOf(numbers[at], numbers[at + 1])}});
  return true;
}

bool OpeningQuestion::readSoosyrv(std::string_view line) {
  constexpr std::string_view kPrefix = "MESSAGE SOOSORV ";
  if (!line.starts_with(kPrefix)) return false;
  line.remove_prefix(kPrefix.size());
  const std::string_view name = line.substr(0, line.find(' '));
  const std::string_view rest = trim(line.substr(name.size()));
  if (name.starts_with("SWAP")) {
    actions_.push_back({rest.starts_with('Y') ? OpeningAction::kSwap : OpeningAction::kStay});
    return true;
  }
  if (rest == "REFRESH") return false;
  if (rest == "DONE") {
    actions_.push_back({OpeningAction::kOffer, offers_});
    return true;
  }
  const std::vector<int64_t> numbers = records::integersOf(rest, " ");
  if (numbers.size() != (name == "MOVE4" ? 3 : 2))
    throw Forfeit(Ending::kProtocol, "answered " + quote(line));
  const Cell cell = cellOf(numbers[0], numbers[1]);
  if (name == "MOVE5") {
    offers_.push_back(cell);
    return false;
  }
  actions_.push_back({OpeningAction::kStone, {cell}});
  if (name == "MOVE4")
    actions_.push_back({OpeningAction::kCount,
                        {},
                        static_cast<int>(std::clamp<int64_t>(numbers[2], 0, kMaxCells))});
  return name != "MOVE1" && name != "MOVE2";
}

Cell OpeningQuestion::cellOf(int64_t x, int64_t y) const {
  const Game& game = opening_.game();
  if (x < 0 || x >= game.width() || y < 0 || y >= game.height())
    throw Forfeit::illegalMove(fmt::format("{},{} is off the board", x, y));
  return {static_cast<int>(x), game.height() - 1 - static_cast<int>(y)};
}

}  // namespace kinrow::match
