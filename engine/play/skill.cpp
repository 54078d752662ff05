#include "engine/play/skill.h"

#include <algorithm>
#include <cmath>

#include "engine/base/random.h"

namespace kinrow {

void Skill::choose(std::vector<Line>& lines, const Position& position) const {
  uint64_t seed = seed_;
  for (int index = 0; index < position.game().cellCount(); ++index) {
    seed = mixBits(seed + 1 + static_cast<int>(position.at(position.game().cellAt(index))));
  }
  Random random(seed);

  // Gumbel noise: each move is chosen with a chance that grows as exp(points / wavering).
  const double wavering = 12.0 * (Options::kFullStrength - level_);
  std::vector<double> appeal;
  for (size_t rank = 0; rank < std::min<size_t>(lines.size(), kChoices); ++rank) {
    const double noise = -std::log(-std::log(std::max(random.unit(), 1e-12)));
    appeal.push_back(perceived(lines[rank], lines[0]) + wavering * noise);
  }
  const auto chosen = lines.begin() + (std::ranges::max_element(appeal) - appeal.begin());
  std::rotate(lines.begin(), chosen, chosen + 1);
}

/// An end of the game beyond the level's horizon only looks somewhat good or bad.
double Skill::perceived(const Line& line, const Line& best) const {
  constexpr int kHunch = 400;
  const auto isSeen = [&](const Line& other) {
    return std::abs(other.score.matePlies().value_or(kMaxCells)) <= 2 + level_ / 2;
  };
  if (isSeen(line)) return line.score.points;
  return std::max(line.score.points, best.score.points - kHunch) -
         (isSeen(best) ? Estimate::kWin / 2 : 0);
}

}  // namespace kinrow
