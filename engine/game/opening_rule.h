#pragma once

#include <span>
#include <string_view>

#include "engine/game/game.h"

// The rules under which tournament games begin, each as a table of steps.
namespace kinrow {

enum class OpeningRule : uint8_t {
  kPro,
  kLongPro,
  kSwap,
  kSwap2,
  kRif,
  kYamaguchi,
  kSoosyrv8,
  kTaraguchi10
};

constexpr std::array<std::string_view, 8> kOpeningRuleNames{
    "pro", "longpro", "swap", "swap2", "rif", "yamaguchi", "soosyrv8", "taraguchi10"};

constexpr std::string_view nameOf(OpeningRule rule) {
  return kOpeningRuleNames[static_cast<size_t>(rule)];
}
constexpr bool hasSwap(OpeningRule rule) {
  return rule >= OpeningRule::kSwap;
}
constexpr bool isRenjuRule(OpeningRule rule) {
  return rule >= OpeningRule::kRif;
}

/// In any letter case, with or without hyphens and blanks. Throws Error.
OpeningRule parseOpeningRule(std::string_view name);

/// Renju, or standard Gomoku.
Game usualGameOf(OpeningRule rule);

/// Throws Error if the game cannot begin under the rule.
void requireRuleFits(OpeningRule rule, const Game& game);

/// The cell that zones lie around. On a side of even length it is right of, or above, the middle.
inline Cell centreOf(const Game& game) {
  return {game.width() / 2, game.height() / 2};
}

struct OpeningStep {
  enum Kind : uint8_t {
    kStone,
    kSwap,   ///< keep the colours, or exchange them
    kCount,  ///< name how many fifth moves Black must offer
    kOffer,
    kPick,  ///< keep one of the offers
  };

  Kind kind;

  /// It is taken by whoever holds this colour by then. The opener begins with x.
  Side holder;

  /// A stone's distance from the centre; a count; the number of offers, or 0 for the count.
  int least = 0;
  int most = kMaxBoardSide;

  /// A swap may have a third choice, and these steps then replace the rest.
  const OpeningStep* otherSteps = nullptr;
  size_t otherCount = 0;

  bool allows(Cell stone, const Game& game) const {
    const int distance = distanceBetween(stone, centreOf(game));
    return kind != kStone || (distance >= least && distance <= most);
  }
};

std::span<const OpeningStep> stepsOf(OpeningRule rule);

}  // namespace kinrow
