#pragma once

#include <string>
#include <vector>

#include "engine/game/opening_rule.h"
#include "engine/game/position.h"

namespace kinrow {

/// What a player does at a step. Each is written as one word.
struct OpeningAction {
  enum Kind : uint8_t {
    kStone,   ///< `h8`; also the offer that is kept
    kStay,    ///< `stay`
    kSwap,    ///< `swap`
    kMore,    ///< `more`: two more stones in Swap2, ten offers in Taraguchi-10
    kCount,   ///< `count=3`
    kOffer,   ///< `offer=i7,j8`
    kPreset,  ///< `preset=h8,h9`: first stones that nobody chose, and nobody swaps among
  };

  Kind kind = kStay;
  std::vector<Cell> cells{};
  int count = 0;

  /// Throws Error.
  static OpeningAction parse(std::string_view word, const Game& game);
  std::string text() const;
};

/// The beginning of a game under an opening rule, and its referee. Of the two players, the opener
/// begins with x; a swap exchanges the players, never the stones.
class RuledOpening {
 public:
  /// Throws Error if the game cannot begin under the rule.
  RuledOpening(OpeningRule rule, const Game& game);

  OpeningRule rule() const { return rule_; }
  const Game& game() const { return position_.game(); }
  const Position& position() const { return position_; }
  const std::vector<Cell>& stones() const { return stones_; }
  const std::vector<OpeningAction>& actions() const { return actions_; }

  /// Then the game goes on as any other.
  bool isDone() const { return steps_.empty(); }

  /// The next one. The opening must not be done.
  const OpeningStep& step() const { return steps_.front(); }

  Side openerSide() const { return swaps_.size() % 2 == 0 ? kX : kO; }

  /// For each swap, the stones that lay on the board.
  const std::vector<size_t>& swaps() const { return swaps_; }

  /// How many fifth moves are to be offered, as far as that is known; and those that were.
  int count() const { return count_; }
  const std::vector<Cell>& offers() const { return offers_; }

  /// Where the step's stone, offers or pick may lie.
  std::vector<Cell> allowedCells() const;

  /// The step as an order, such as "place stone 3 within the central 5x5".
  std::string describeStep() const;

  /// Throws Error, changing nothing, for an action that the step does not allow.
  void play(const OpeningAction& action);

  /// Plays words until the opening is done, and returns the rest. Throws Error, which numbers the
  /// bad word.
  std::string_view playAll(std::string_view words);

  /// The words that lead here.
  std::string text() const;

 private:
  void apply(const OpeningAction& action);
  void placeStone(Cell cell);
  void preset(const std::vector<Cell>& stones);
  void offer(const std::vector<Cell>& cells);

  OpeningRule rule_;
  Position position_;
  std::span<const OpeningStep> steps_;
  std::vector<OpeningAction> actions_;
  std::vector<Cell> stones_;
  std::vector<size_t> swaps_;
  std::vector<Cell> offers_;
  int count_ = 2;
};

/// The cells, less each that a mirror or a rotation of the stones' pattern maps to an earlier one.
/// Unlike twins, such cells need not lie alike to the board's edges.
std::vector<Cell> withoutSymmetricOffers(const Position& position, const std::vector<Cell>& cells);

}  // namespace kinrow
