#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace kinrow {

enum class Outcome : int8_t { kLoss = -1, kDraw = 0, kWin = 1 };

/// What has been proved for the side to move. Only provers make one, and nothing turns an
/// Estimate into a Verdict. By default nothing is known.
struct Verdict {
  Outcome atLeast = Outcome::kLoss;
  Outcome atMost = Outcome::kWin;

  /// For a win or a loss: the game can be won within this many plies.
  std::optional<int> withinPlies;

  /// Whether withinPlies is the length of the game under best play by both sides.
  bool exactDistance = false;

  bool isKnown() const { return atLeast == atMost; }
  bool isWin() const { return atLeast == Outcome::kWin; }
  bool isLoss() const { return atMost == Outcome::kLoss; }
  bool isDraw() const { return isKnown() && atLeast == Outcome::kDraw; }
  std::optional<int> exactPlies() const { return exactDistance ? withinPlies : std::nullopt; }

  /// "win", "loss", "draw" or "unknown".
  std::string_view name() const {
    if (!isKnown()) return "unknown";
    if (isDraw()) return "draw";
    return isWin() ? "win" : "loss";
  }

  friend bool operator==(const Verdict&, const Verdict&) = default;
};

}  // namespace kinrow
