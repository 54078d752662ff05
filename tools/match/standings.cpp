#include "tools/match/standings.h"

#include <algorithm>

#include "engine/base/error.h"
#include "engine/base/text.h"

namespace kinrow::match {
namespace {

void countGame(Standing& standing, const records::MatchGame& game, Side side) {
  const int halfPoints = halfPointsOf(side, game.record.result);
  standing.score.add(halfPoints);
  if (!isForfeit(game.ending)) {
    standing.playedOut.add(halfPoints);
  } else if (halfPoints == 0) {
    ++standing.forfeits[game.ending];
  }
  for (size_t index = 0; index < game.times.size(); ++index) {
    if (game.record.moverAt(game.openingPlies() + index) != side) continue;
    ++standing.moves;
    standing.totalTime += game.times[index];
    if (game.times[index] > standing.longestTime) standing.longestTime = game.times[index];
  }
}

}  // namespace

uint64_t Standing::forfeitCount() const {
  uint64_t total = 0;
  for (const auto& [ending, count] : forfeits) total += count;
  return total;
}

double Standing::meanMilliseconds() const {
  return moves == 0 ? 0 : totalTime.count() / static_cast<double>(moves);
}

Standings::Standings(std::string matchId, const std::vector<std::string>& names)
    : matchId_(std::move(matchId)) {
  for (const std::string& name : names) engines_.emplace_back().name = name;
}

bool Standings::add(const records::MatchGame& game) {
  if (engines_.empty()) *this = Standings(game.matchId, game.engines);
  if (game.matchId != matchId_) {
    throw Error("this game is from another match: its game, engines, limits or openings differ");
  }
  if (has(game.number)) return false;
  if (game.number >= counted_.size()) counted_.resize(game.number + 1);
  counted_[game.number] = true;
  ++games_;
  for (const Side side : {kX, kO}) countGame(standingOf(game.record.players[side]), game, side);
  completePair(game);
  return true;
}

uint64_t Standings::forfeits() const {
  uint64_t total = 0;
  for (const Standing& standing : engines_) total += standing.forfeitCount();
  return total;
}

Standing& Standings::standingOf(const std::string& name) {
  const auto found = std::ranges::find(engines_, name, &Standing::name);
  if (found == engines_.end()) throw Error(quote(name) + " is not one of the engines");
  return *found;
}

void Standings::completePair(const records::MatchGame& game) {
  const Side opener = game.openerSide();
  const int byOpener = halfPointsOf(opener, game.record.result);
  const auto partner = unpaired_.extract(game.number % 2 == 1 ? game.number + 1 : game.number - 1);
  if (partner.empty()) {
    unpaired_[game.number] = byOpener;
    return;
  }
  // The engine that opened here did not there.
  const int halfPoints = byOpener + 2 - partner.mapped();
  ++standingOf(game.record.players[opener]).pairs[halfPoints];
  ++standingOf(game.record.players[opponent(opener)]).pairs[4 - halfPoints];
}

}  // namespace kinrow::match
