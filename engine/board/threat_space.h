#pragma once

#include "engine/base/fixed_vector.h"
#include "engine/board/star_board.h"

namespace kinrow {

/// The start of a win by threats.
struct ThreatSequence {
  explicit operator bool() const { return move != kNoSquare; }

  Square move = kNoSquare;

  /// Up to the five, if the line is a VCF. Zero if the win is only likely.
  int plies = 0;
};

/// Allis's threat-space search, for five in a row. The defender answers a three on all the cells
/// that stop it at once, so only the attacker's choices branch, and each threat must have to do
/// with the one before. That is quick enough for every leaf, but neither complete nor a proof.
class ThreatSpaceSearch {
 public:
  explicit ThreatSpaceSearch(const Game& game) : board_(game), isRenju_(game.isRenju()) {}

  /// For the side to move, and a VCF for choice. Nobody may have a five to make.
  ThreatSequence find(const PatternBoard& root);

 private:
  static constexpr int kLongestLine = 24;

  /// The most cells that stop a three, which is in Caro.
  static constexpr int kMostDefences = 5;

  /// The defender has a three, so the attacker may make only fours until he plays on one of these.
  class Debt {
   public:
    bool isOwed() const { return count_ >= 0; }

    /// Another three, which these cells stop.
    void add(Square centre, Star cells);
    void payWith(Square square);

   private:
    int16_t count_ = -1;
    std::array<int16_t, kMostDefences> cells_{};
  };

  /// How far a line has come.
  struct Progress {
    int length;
    int threesLeft;
    Debt debt;
  };

  ThreatSequence attackWith(int mostThrees);
  Debt debtAtRoot() const;
  bool winsFrom(Square threat, Progress progress);
  bool winsAfter(Square threat, const Surroundings& made, Star defences, Progress progress);
  bool defend(Square square, Progress& progress, Square& check);
  bool isRefutedByFours(Square three, Star defences);
  bool refutes(Square four, std::span<const int16_t> goals);
  bool seemsForbidden(Square square, Side side) const;
  void need(Square centre, Star cells);

  StarBoard board_;
  bool isRenju_;
  const PatternBoard* root_ = nullptr;
  Side attacker_ = kX;
  Side defender_ = kO;
  int stepsLeft_ = 0;

  /// Where the attacker could make a threat at the root, and where that is a four.
  LinePlanes threats_;
  FixedVector<int16_t, kMaxCells> firstThreats_;

  /// The defender's stones on the current line.
  FixedVector<int16_t, kLongestLine * kMostDefences> answers_;

  // Of the win that has been found, back to the threat that is being looked at: the cells that it
  // needs, which at its end may be a whole star, and its plies as ThreatSequence has them.
  FixedVector<int16_t, kLongestLine*(kMostDefences + 1) + 64> needed_;
  int plies_ = 0;
};

}  // namespace kinrow
