#include "engine/search/skill.h"

#include <algorithm>
#include <cmath>

#include "engine/base/random.h"

namespace kinrow {

std::optional<GameState> Skill::mistakenPosition(const GameState& state) const {
  const Position& position = state.position();
  const LineBoard board(position);
  std::vector<Cell> threats;
  for (const Cell cell : position.openCells()) {
    if (board.winsAt(cell, state.toMove())) return std::nullopt;
    if (board.winsAt(cell, opponent(state.toMove()))) threats.push_back(cell);
  }
  if (threats.size() != 1) return std::nullopt;
  const bool hasLastMove = !state.moves().empty() && state.moves().back() != kPass;
  // A set-up board has no last move to draw the eye.
  const Cell lastMove = hasLastMove ? state.moves().back() : threats[0] + Cell{2, 0};
  if (!overlooks(position, threats[0], lastMove)) return std::nullopt;
  Position blocked = position;
  blocked.put(threats[0], stoneOf(state.toMove()));
  GameState mistaken(blocked);
  return mistaken.legalMoves().empty() ? std::nullopt : std::optional(std::move(mistaken));
}

/// The same position always gets the same mistakes.
uint64_t Skill::seedFor(const Position& position) const {
  uint64_t seed = seed_;
  for (int index = 0; index < position.game().cellCount(); ++index) {
    seed = mixBits(seed + 1 + static_cast<int>(position.at(position.game().cellAt(index))));
  }
  return seed;
}

/// Whether it fails to see that the opponent wins on that cell. People see rows and columns sooner
/// than diagonals, and cells near the last move sooner than far ones.
bool Skill::overlooks(const Position& position, Cell win, Cell lastMove) const {
  constexpr int kFirstAlertLevel = 11;
  const LineBoard board(position);
  const Side enemy = opponent(position.toMove());
  const bool isDiagonal = (board.winningRun(win, 0, enemy) | board.winningRun(win, 1, enemy)) == 0;
  const Cell step = win - lastMove;
  const int distance = std::min(std::max(std::abs(step.column), std::abs(step.row)), 5);
  const double beginnersChance = 0.3 + 0.07 * distance + (isDiagonal ? 0.22 : 0);
  const double inattention = std::max(0.0, 1 - static_cast<double>(level_) / kFirstAlertLevel);
  Random random(mixBits(seedFor(position) + 1 + position.game().indexOf(win)));
  return random.unit() < beginnersChance * inattention * inattention;
}

void Skill::choose(std::vector<Line>& lines, const Position& position) const {
  // When everything loses, only the longest resistance looks sensible.
  if (lines.front().score.matePlies().value_or(0) < 0) return;
  Random random(seedFor(position));

  // Gumbel noise: each move is chosen with a chance that grows as exp(points / temperature).
  const double temperature = 12.0 * (Options::kFullStrength - level_);
  std::vector<double> appeal;
  for (size_t rank = 0; rank < std::min<size_t>(lines.size(), choices()); ++rank) {
    const double noise = -std::log(-std::log(std::max(random.unit(), 1e-12)));
    appeal.push_back(perceived(lines[rank], lines[0], position) + temperature * noise);
  }
  const auto chosen = lines.begin() + (std::ranges::max_element(appeal) - appeal.begin());
  std::rotate(lines.begin(), chosen, chosen + 1);
}

/// A mistake that shows only beyond the level's horizon merely looks somewhat worse.
double Skill::perceived(const Line& line, const Line& best, const Position& position) const {
  const auto isSeen = [&](const Line& other) {
    return std::abs(other.score.matePlies().value_or(kMaxCells)) <= 2 + level_ / 2;
  };
  // Under gravity, a stone may bring a winning cell within the opponent's reach.
  const Cell above = line.move() + Cell{0, 1};
  const bool isBlindGift = position.game().hasGravity() && line.score.matePlies() == -2 &&
                           best.score.matePlies() != 1 && line.pv.back() == above &&
                           overlooks(position, above, line.move());
  if (!isBlindGift && (isSeen(line) || isSeen(best))) return line.score.points;
  const int mostPerceivedLoss = 60 + 30 * level_;
  return std::max(line.score.points, best.score.points - mostPerceivedLoss);
}

}  // namespace kinrow
