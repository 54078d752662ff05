#include "engine/board/vcf.h"

#include "engine/base/assertion.h"

namespace kinrow {
namespace {

/// Each step returns the plies to the attacker's win, or 0.
class VcfSearch {
 public:
  explicit VcfSearch(PatternBoard& board)
      : board_(board), attacker_(board.toMove()), defender_(opponent(attacker_)) {}

  VcfResult start(int mostFours) {
    Situation found;
    if (!board_.hasAtLeast(attacker_, Threat::kFourAndLead)) return {};
    board_.forEachThreat(attacker_, Threat::kFourAndLead, [&](Square square) {
      if (found.plies == 0) found = {Situation::kWon, square, makeFour(square, mostFours)};
    });
    return {found.plies > 0 ? found : Situation(), nodes_};
  }

 private:
  /// Bounds the work at one leaf, where many independent fours could be tried in every order.
  static constexpr int kMostFoursTried = 64;

  int makeFour(Square square, int foursLeft) {
    if (foursLeft == 0 || ++tried_ > kMostFoursTried) return 0;
    ++nodes_;
    if (board_.threat(attacker_, square) == Threat::kOpenFour) return 3;
    board_.play(square);
    const int plies = block(square, foursLeft - 1);
    board_.undo();
    return plies;
  }

  int block(Square four, int foursLeft) {
    if (board_.count(attacker_, Threat::kFive) != 1) return 0;
    const Square square = board_.winningSquare(attacker_);
    ++nodes_;
    board_.play(square);
    const int plies = followUp(four, foursLeft);
    board_.undo();
    return plies > 0 ? plies + 2 : 0;
  }

  int followUp(Square last, int foursLeft) {
    if (const int counterFours = board_.count(defender_, Threat::kFive)) {
      const Square square = board_.winningSquare(defender_);
      const bool blocksWithFour = board_.threat(attacker_, square) >= Threat::kFour;
      return counterFours == 1 && blocksWithFour ? makeFour(square, foursLeft) : 0;
    }
    if (openFourSquare(board_, attacker_) != kNoSquare) return 3;
    if (!board_.hasAtLeast(attacker_, Threat::kFourAndLead)) return 0;
    int plies = 0;
    for (int direction = 0; direction < 4; ++direction) {
      board_.forEachEmptyAlong(last, direction, board_.game().k() - 1, [&](Square square) {
        if (plies == 0 && board_.threat(attacker_, square) >= Threat::kFourAndLead &&
            board_.shape(attacker_, square, direction) >= Shape::kClosedThree) {
          plies = makeFour(square, foursLeft);
        }
      });
    }
    return plies;
  }

  PatternBoard& board_;
  Side attacker_;
  Side defender_;
  int tried_ = 0;
  int nodes_ = 0;
};

}  // namespace

VcfResult searchVcf(PatternBoard& board, int mostFours) {
  KINROW_ASSERT(!board.game().isRenju());
  KINROW_ASSERT(!board.hasAtLeast(kX, Threat::kFive) && !board.hasAtLeast(kO, Threat::kFive));
  return VcfSearch(board).start(mostFours);
}

}  // namespace kinrow
