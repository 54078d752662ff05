#include "engine/search/skill.h"

#include <algorithm>
#include <cmath>

#include "engine/base/random.h"

namespace kinrow {

void Skill::choose(std::vector<Line>& lines, const Position& position) const {
  // When everything loses, only the longest resistance looks sensible.
  if (lines.front().score.matePlies().value_or(0) < 0) return;
  uint64_t seed = seed_;
  for (int index = 0; index < position.game().cellCount(); ++index) {
    seed = mixBits(seed + 1 + static_cast<int>(position.at(position.game().cellAt(index))));
  }
  Random random(seed);

  // Gumbel noise: each move is chosen with a chance that grows as exp(points / temperature).
  const double temperature = 12.0 * (Options::kFullStrength - level_);
  std::vector<double> appeal;
  for (size_t rank = 0; rank < std::min<size_t>(lines.size(), choices()); ++rank) {
    const double noise = -std::log(-std::log(std::max(random.unit(), 1e-12)));
    appeal.push_back(perceived(lines[rank], lines[0]) + temperature * noise);
  }
  const auto chosen = lines.begin() + (std::ranges::max_element(appeal) - appeal.begin());
  std::rotate(lines.begin(), chosen, chosen + 1);
}

/// A mistake that shows only beyond the level's horizon merely looks somewhat worse.
double Skill::perceived(const Line& line, const Line& best) const {
  const auto isSeen = [&](const Line& other) {
    return std::abs(other.score.matePlies().value_or(kMaxCells)) <= 2 + level_ / 2;
  };
  if (isSeen(line) || isSeen(best)) return line.score.points;
  const int mostPerceivedLoss = 60 + 30 * level_;
  return std::max(line.score.points, best.score.points - mostPerceivedLoss);
}

}  // namespace kinrow
