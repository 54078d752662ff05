#include "tools/match/plan.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <fmt/core.h>

namespace kinrow::match {

std::optional<ScheduledGame> Plan::gameNumbered(uint64_t number) const {
  const uint64_t pair = (number - 1) / 2;
  const uint64_t leg = (number - 1) % 2;
  const uint64_t round = pair / pairings.size();
  if (!shard.includes(pair) || 2 * round + leg >= gamesPerPairing) return std::nullopt;
  const std::array<size_t, 2>& pairing = pairings[pair % pairings.size()];
  return ScheduledGame{number, {pairing[leg], pairing[1 - leg]}, round % openings.size()};
}

std::string Plan::matchId() const {
  uint64_t hash = pairings.size();
  const auto absorb = [&](const std::string& text) {
    hash = XXH3_64bits_withSeed(text.data(), text.size(), hash);
  };
  absorb(game.spec());
  if (openingRule) absorb(std::string(nameOf(*openingRule)));
  for (const EngineSpec& engine : engines) absorb(engine.fingerprint());
  for (const Opening& opening : openings) absorb(opening.fen + " " + toString(opening.moves));
  return fmt::format("{:016x}", hash);
}

std::vector<std::string> Plan::names() const {
  std::vector<std::string> names;
  names.reserve(engines.size());
  for (const EngineSpec& engine : engines) names.push_back(engine.name);
  return names;
}

std::vector<std::array<size_t, 2>> pairEngines(size_t count, bool gauntlet) {
  std::vector<std::array<size_t, 2>> pairings;
  for (size_t first = 0; first < (gauntlet ? 1 : count); ++first) {
    for (size_t second = first + 1; second < count; ++second) pairings.push_back({first, second});
  }
  return pairings;
}

}  // namespace kinrow::match
