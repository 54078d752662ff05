#include "engine/game/opening_rule.h"

#include <algorithm>

#include "engine/base/error.h"
#include "engine/base/text.h"

namespace kinrow {
namespace {

/// In the square of this side around the centre.
constexpr OpeningStep stoneWithin(Side holder, int side) {
  return {OpeningStep::kStone, holder, 0, side / 2};
}
constexpr OpeningStep stoneOutside(Side holder, int side) {
  return {OpeningStep::kStone, holder, side / 2 + 1};
}
constexpr OpeningStep anyStone(Side holder) {
  return {OpeningStep::kStone, holder};
}
constexpr OpeningStep maySwap(Side holder, std::span<const OpeningStep> otherSteps = {}) {
  return {OpeningStep::kSwap, holder, 0, 0, otherSteps.data(), otherSteps.size()};
}
constexpr OpeningStep namesCount(Side holder, int most) {
  return {OpeningStep::kCount, holder, 1, most};
}
constexpr OpeningStep blackOffers(int count = 0) {
  return {OpeningStep::kOffer, kX, count, count};
}
constexpr OpeningStep kWhitePicks{OpeningStep::kPick, kO};

/// The rule itself has no limit.
constexpr int kMostYamaguchiOffers = 30;

constexpr std::array kProSteps{stoneWithin(kX, 1), anyStone(kO), stoneOutside(kX, 5)};
constexpr std::array kLongProSteps{stoneWithin(kX, 1), anyStone(kO), stoneOutside(kX, 7)};
constexpr std::array kSwapSteps{anyStone(kX), anyStone(kX), anyStone(kX), maySwap(kO)};
constexpr std::array kTwoMoreSteps{anyStone(kO), anyStone(kO), maySwap(kX)};
constexpr std::array kSwap2Steps{anyStone(kX), anyStone(kX), anyStone(kX),
                                 maySwap(kO, kTwoMoreSteps)};
constexpr std::array kRifSteps{stoneWithin(kX, 1), stoneWithin(kX, 3), stoneWithin(kX, 5),
                               maySwap(kO),        anyStone(kO),       blackOffers(2),
                               kWhitePicks};
constexpr std::array kYamaguchiSteps{stoneWithin(kX, 1), stoneWithin(kX, 3),
                                     stoneWithin(kX, 5), namesCount(kX, kMostYamaguchiOffers),
                                     maySwap(kO),        anyStone(kO),
                                     blackOffers(),      kWhitePicks};
constexpr std::array kSoosyrvSteps{stoneWithin(kX, 1), stoneWithin(kX, 3), stoneWithin(kX, 5),
                                   maySwap(kO),        anyStone(kO),       namesCount(kO, 8),
                                   maySwap(kX),        blackOffers(),      kWhitePicks};
constexpr std::array kTenOffersSteps{blackOffers(10), kWhitePicks};
constexpr std::array kTaraguchiSteps{
    stoneWithin(kX, 1), maySwap(kO), stoneWithin(kO, 3), maySwap(kX),
    stoneWithin(kX, 5), maySwap(kO), stoneWithin(kO, 7), maySwap(kX, kTenOffersSteps),
    stoneWithin(kX, 9), maySwap(kO)};

}  // namespace

OpeningRule parseOpeningRule(std::string_view name) {
  std::string plain = toLower(name);
  std::erase_if(plain, [](char c) { return c == '-' || c == '_' || isBlank(c); });
  std::string names;
  for (size_t index = 0; index < kOpeningRuleNames.size(); ++index) {
    if (kOpeningRuleNames[index] == plain) return static_cast<OpeningRule>(index);
    names.append(index == 0 ? "" : ", ") += kOpeningRuleNames[index];
  }
  throw Error("unknown opening rule " + quote(name) + "; there are " + names);
}

Game usualGameOf(OpeningRule rule) {
  return Game::parse(isRenjuRule(rule) ? "renju" : "standard");
}

void requireRuleFits(OpeningRule rule, const Game& game) {
  const std::string head = "the opening rule " + std::string(nameOf(rule));
  if (isRenjuRule(rule) && !game.isRenju()) throw Error(head + " is for renju, not " + game.spec());
  // So that no step can end the game, and each zone lies on the board.
  const int leastSide = rule == OpeningRule::kSwap || rule == OpeningRule::kSwap2 ? 5 : 9;
  if (game.hasGravity() || game.k() < 4 || std::min(game.width(), game.height()) < leastSide) {
    throw Error(head + " needs 4 or more in a row, no gravity, and sides of " +
                std::to_string(leastSide) + " or more, unlike " + game.spec());
  }
}

std::span<const OpeningStep> stepsOf(OpeningRule rule) {
  constexpr std::array<std::span<const OpeningStep>, kOpeningRuleNames.size()> kTables{
      kProSteps, kLongProSteps,   kSwapSteps,    kSwap2Steps,
      kRifSteps, kYamaguchiSteps, kSoosyrvSteps, kTaraguchiSteps};
  return kTables[static_cast<size_t>(rule)];
}

}  // namespace kinrow
