#include "tools/learning/targets.h"

#include <numeric>

#include <fmt/core.h>

#include "engine/base/tunable.h"
#include "engine/board/drops.h"
#include "engine/eval/draw_model.h"
#include "tools/match/statistics.h"

namespace kinrow {
namespace {

/// The lambda of TD(lambda), in hundredths: how much of a position's target comes from what
/// followed, rather than from its own search.
KINROW_TUNABLE(kTdLambda, 60);

/// The weight of the draw's loss beside the value's, in hundredths.
KINROW_TUNABLE(kDrawWeight, 10);

/// A move that scores this many points below the best should get 1 / e of its chance.
KINROW_TUNABLE(kPolicyTemperature, 30);

Side moverAt(const SampleGame& game, size_t turn) {
  return (game.opening.size() + turn) % 2 == 0 ? kX : kO;
}

std::vector<double> lambdaReturnsOf(const SampleGame& game) {
  std::vector<double> values(game.turns.size());
  double later = match::halfPointsOf(moverAt(game, values.size()), game.result) / 2.0;
  for (size_t turn = values.size(); turn-- > 0;) {
    const ScoredMove& best = game.turns[turn].front();
    const double own = Estimate{best.points}.expectedScore();
    later = values[turn] = best.isProved ? own : own + kTdLambda * (1 - later - own) / 100;
  }
  return values;
}

bool needsNetwork(PatternBoard& board) {
  return board.empties() > 0 && assessAnyGame(board).kind <= Situation::kThreatened;
}

template <class Visit>
void forEachMoveAfterOpening(const Target& target, Visit visit) {
  for (const auto& turn : std::span(target.game->turns).first(target.turn)) {
    visit(turn.front().move);
  }
  if (target.sideline != nullptr) std::ranges::for_each(target.sideline->moves, visit);
  if (target.branch != nullptr) visit(target.branch->move);
}

}  // namespace

void Target::setUp(PatternBoard& board) const {
  Position position(board.game());
  for (const Square square : game->opening) position.place(cellOf(square));
  forEachMoveAfterOpening(*this, [&](Square square) { position.place(cellOf(square)); });
  board.reset(position);
}

RecentMoves Target::recentMoves() const {
  RecentMoves recent{kNoSquare, kNoSquare};
  forEachMoveAfterOpening(*this, [&](Square square) { recent = {square, recent[0]}; });
  return recent;
}

Estimate Target::score() const {
  if (branch != nullptr) return {-branch->points};
  return {sideline != nullptr ? sideline->best.points : game->turns[turn].front().points};
}

std::vector<ScoredMove> Target::goodMoves() const {
  // In a lost position, the longest resistance is mostly a run of idle fours.
  if (score().points <= -Estimate::kSlowestWin) return {};
  if (branch != nullptr) return {{branch->reply, score().points}};
  return sideline != nullptr ? std::vector{sideline->best} : game->turns[turn];
}

std::optional<Choice> Target::choiceAmong(const MoveList& moves) const {
  const std::vector<ScoredMove> good = goodMoves();
  if (good.empty() || moves.size() < 2) return std::nullopt;
  const auto placeOf = [&](Square move) {
    return static_cast<int>(std::ranges::find(moves, move) - moves.begin());
  };
  Choice choice{placeOf(good.front().move), std::vector<float>(moves.size())};
  if (choice.best == moves.size()) return std::nullopt;
  for (const ScoredMove& scored : good) {
    const int lead = std::clamp(good.front().points - scored.points, 0, kLargestEvaluation);
    const float odds = std::exp(std::max(-static_cast<float>(lead) / kPolicyTemperature, -20.0F));
    if (const int place = placeOf(scored.move); place < moves.size()) choice.shares[place] = odds;
  }
  const float total = std::reduce(choice.shares.begin(), choice.shares.end());
  for (float& share : choice.shares) share /= total;
  return choice;
}

void addTargets(PatternBoard& board, const SampleGame& game, std::vector<Target>& targets) {
  board.reset(Position(board.game()));
  for (const Square square : game.opening) board.play(square);
  const std::vector<double> values = lambdaReturnsOf(game);
  const auto addSearched = [&](Target target) {
    target.value = static_cast<float>(target.score().expectedScore());
    if (needsNetwork(board)) targets.push_back(target);
  };
  auto sideline = game.sidelines.begin();
  for (size_t turn = 0; turn < values.size(); ++turn) {
    const SampleGame::Turn& moves = game.turns[turn];
    if (needsNetwork(board)) {
      targets.push_back({&game, turn, nullptr, nullptr, static_cast<float>(values[turn])});
    }
    for (const ScoredMove& other : std::span(moves).subspan(1)) {
      board.play(other.move);
      addSearched({&game, turn, nullptr, &other, 0});
      board.undo();
    }
    for (; sideline != game.sidelines.end() && sideline->turn == turn; ++sideline) {
      for (const Square square : sideline->moves) board.play(square);
      addSearched({&game, turn, &*sideline, nullptr, 0});
      for (size_t ply = 0; ply < sideline->moves.size(); ++ply) board.undo();
    }
    board.play(moves.front().move);
  }
}

Losses& Losses::operator+=(const Losses& other) {
  value += other.value;
  policy += other.policy;
  positions += other.positions;
  choices += other.choices;
  rightChoices += other.rightChoices;
  return *this;
}

void Losses::addChoice(double loss, bool isRight) {
  policy += loss;
  rightChoices += isRight ? 1 : 0;
  ++choices;
}

std::string Losses::describeHeldOut() const {
  if (positions == 0) return "too few games to hold any out";
  const auto perChoice = 1 / static_cast<double>(std::max<size_t>(choices, 1));
  return fmt::format("held out: value error {:.4f}, policy loss {:.3f}, best move first {:.1f}%",
                     std::sqrt(value / static_cast<double>(positions)), policy * perChoice,
                     100 * static_cast<double>(rightChoices) * perChoice);
}

double crossEntropy(double logit, double target) {
  return std::max(logit, 0.0) + std::log1p(std::exp(-std::abs(logit))) - target * logit;
}

ValueLoss assessValue(const Target& target, double valueLogit, double drawLogit, Losses& losses) {
  const double error = logistic(valueLogit) - target.value;
  losses.value += error * error;
  ++losses.positions;
  ValueLoss result{crossEntropy(valueLogit, target.value), static_cast<float>(error)};

  const Estimate score = target.score();
  if (target.game->isUnlimited && target.wasPlayed() &&
      std::abs(score.points) < kLargestEvaluation) {
    const double logit = drawLogitWithLead(drawLogit, score);
    const double wasDrawn = target.game->result == Result::kDraw ? 1 : 0;
    result.drawSlope = static_cast<float>((logistic(logit) - wasDrawn) * kDrawWeight / 100);
    result.loss += crossEntropy(logit, wasDrawn) * kDrawWeight / 100;
  }
  return result;
}

}  // namespace kinrow
