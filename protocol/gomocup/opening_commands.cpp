// The part of GomocupSession that plays Swap2 and Soosyrv, and looks for balanced moves.

#include <algorithm>

#include <fmt/core.h>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/game/canonical_form.h"
#include "engine/study/opening_player.h"
#include "protocol/gomocup/gomocup_session.h"

namespace kinrow::protocol {
namespace {

/// Yixin-Board shows nothing meanwhile, and its "unlimited" is half an hour a move.
constexpr Milliseconds kLongestYixinStep{20'000};

/// Whether the side that is not to move is the one to take.
bool prefersOtherColour(const Report& report) {
  return report.lines.front().score.points < 0;
}

int balanceTargetOf(std::string_view text) {
  return text.empty()
             ? 0
             : static_cast<int>(parseInteger("the balance", text, -Estimate::kWin, Estimate::kWin));
}

}  // namespace

/// The searches are of other positions than the client's, and so are not shown.
void GomocupSession::decide(const std::function<void(study::MoveRanker&)>& decision) {
  const auto start = SearchWatch::Clock::now();
  Limits limits = info_.limits(kX);
  if (isYixin() && limits.moveTime) limits.moveTime = std::min(*limits.moveTime, kLongestYixinStep);
  applyOptions(1);
  if (limits.moveTime)
    *limits.moveTime -= std::min(engine_.options().moveOverhead, *limits.moveTime / 2);
  const auto search = [&](const GameState& state, const Limits& own) {
    return searchWatched(state, own, {});
  };
  study::MoveRanker ranker(study::linesSearchOf(engine_, search), limits, kX);
  decision(ranker);
  info_.charge(duration_cast<Milliseconds>(SearchWatch::Clock::now() - start));
}

/// The steps share the time of one move.
void GomocupSession::takeSteps(RuledOpening& opening, int count) {
  Random random(mixBits(info_.options().seed) + openingsLaid_++);
  decide([&](study::MoveRanker& ranker) {
    for (int step = 0; step < count; ++step)
      opening.play(study::chooseOpeningAction(opening, ranker, random));
  });
}

std::vector<Cell> GomocupSession::layOpening(OpeningRule rule, const Game& played) {
  RuledOpening opening(rule, played);
  takeSteps(opening, 3);
  stones_ = StoneList::alternating(opening.stones(), Owner::kEngine, grid());
  return opening.stones();
}

void GomocupSession::announce(std::string_view what, Cell cell, std::string_view tail) {
  const auto [first, second] = grid().numbersOf(cell);
  client_.send(fmt::format("MESSAGE {} {} {}{}", what, first, second, tail));
}

void GomocupSession::swap2Board(std::string_view) {
  stones_.reset();
  const std::vector<Cell> cells = readCells();
  if (cells.empty()) return client_.send(grid().format(layOpening(OpeningRule::kSwap2, game())));
  if (cells.size() != 3 && cells.size() != 5) {
    throw Error(fmt::format("SWAP2BOARD takes 0, 3 or 5 stones, not {}", cells.size()));
  }
  StoneList asWhite = StoneList::alternating(cells, Owner::kOpponent, grid());
  const Report report = think(asWhite.toState(game()), 1);
  if (prefersOtherColour(report)) {
    stones_ = StoneList::alternating(cells, Owner::kEngine, grid());
    return client_.send("SWAP");
  }
  answer(std::move(asWhite), report);
}

void GomocupSession::swap2Step1(std::string_view) {
  int number = 0;
  for (const Cell cell : layOpening(OpeningRule::kSwap2, game()))
    announce(fmt::format("SWAP2 MOVE{}", ++number), cell);
}

void GomocupSession::swap2Step2(std::string_view) {
  chooseColour("SWAP1");
}

void GomocupSession::swap2Step3(std::string_view) {
  chooseColour("SWAP2");
}

void GomocupSession::chooseColour(std::string_view question) {
  const bool swaps = prefersOtherColour(think(stones().toState(game()), 1));
  client_.send(fmt::format("MESSAGE SWAP2 {} {}", question, swaps ? "YES" : "NO"));
}

/// Reads the list, which is `count` stones and then any offers.
RuledOpening GomocupSession::readSoosyrv(size_t count, std::vector<Cell>* offers) {
  std::vector<Cell> cells = readCells();
  if (cells.size() < count || (offers != nullptr) != (cells.size() > count)) {
    throw Error(fmt::format("this step of Soosyrv takes {} stones{}, and the list has {}", count,
                            offers != nullptr ? " and the offers" : "", cells.size()));
  }
  if (offers != nullptr) offers->assign(cells.begin() + count, cells.end());
  cells.resize(count);
  RuledOpening opening(OpeningRule::kSoosyrv8, renju());
  opening.play({OpeningAction::kPreset, cells});
  return opening;
}

Game GomocupSession::renju() const {
  return {Variant::kRenju, grid().width, grid().height, 5};
}

void GomocupSession::soosyrvStep1(std::string_view) {
  int number = 0;
  for (const Cell cell : layOpening(OpeningRule::kSoosyrv8, renju()))
    announce(fmt::format("SOOSORV MOVE{}", ++number), cell);
}

void GomocupSession::soosyrvStep2(std::string_view) {
  RuledOpening opening = readSoosyrv(3);
  takeSteps(opening, 1);
  client_.send(opening.swaps().empty() ? "MESSAGE SOOSORV SWAP1 N" : "MESSAGE SOOSORV SWAP1 Y");
}

void GomocupSession::soosyrvStep3(std::string_view) {
  RuledOpening opening = readSoosyrv(3);
  opening.play({OpeningAction::kStay});
  takeSteps(opening, 2);
  announce("SOOSORV MOVE4", opening.stones().back(), fmt::format(" {}", opening.count()));
}

void GomocupSession::soosyrvStep4(std::string_view count) {
  RuledOpening opening = readSoosyrv(4);
  opening.play(OpeningAction::parse(fmt::format("count={}", count), opening.game()));
  takeSteps(opening, 1);
  client_.send(opening.swaps().empty() ? "MESSAGE SOOSORV SWAP2 N" : "MESSAGE SOOSORV SWAP2 Y");
}

void GomocupSession::soosyrvStep5(std::string_view count) {
  RuledOpening opening = readSoosyrv(4);
  opening.play(OpeningAction::parse(fmt::format("count={}", count), opening.game()));
  opening.play({OpeningAction::kStay});
  takeSteps(opening, 1);
  client_.send("MESSAGE SOOSORV MOVE5 REFRESH");
  for (const Cell offer : opening.offers()) announce("SOOSORV MOVE5", offer);
  client_.send("MESSAGE SOOSORV MOVE5 DONE");
}

/// The GUI does not check the offers for symmetry, and would stall if they were refused.
void GomocupSession::soosyrvStep6(std::string_view) {
  std::vector<Cell> offers;
  const GameState state = study::stateOf(readSoosyrv(4, &offers));
  for (const Cell offer : offers) Position(state.position()).place(offer);
  decide([&](study::MoveRanker& ranker) {
    announce("SOOSORV MOVE5C", study::pickOffer(state, offers, ranker));
  });
}

void GomocupSession::balanceOne(std::string_view target) {
  balance(target, false);
}

void GomocupSession::balanceTwo(std::string_view target) {
  balance(target, true);
}

void GomocupSession::balance(std::string_view targetText, bool wantsTwo) {
  const int target = balanceTargetOf(targetText);
  StoneList list = stones();
  const GameState state = list.toState(game());
  if (state.isOver() || state.mustPass()) return move(std::move(list));
  std::vector<Cell> moves;
  decide([&](study::MoveRanker& ranker) {
    std::vector<Cell> candidates = unblockedMoves(state);
    if (candidates.empty())
      candidates = withoutTwins(state.position(), study::movesNearStones(state, 3));
    moves = wantsTwo ? ranker.nearestPair(state, target)
                     : std::vector{ranker.nearest(state, candidates, target).move};
  });
  for (const Cell cell : moves)
    list.add(cell, cell == moves.front() ? Owner::kEngine : Owner::kOpponent, grid());
  stones_ = std::move(list);
  client_.send(grid().format(moves));
}

}  // namespace kinrow::protocol
