#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/game/ruled_opening.h"

namespace kinrow::match {

/// Throws Error unless Gomocup has a dialogue for the rule: its own for Swap2, and Yixin-Board's
/// for Soosyrv-8.
void requireGomocupKnows(OpeningRule rule);

/// One question of such a dialogue, whose answer may settle several steps.
class OpeningQuestion {
 public:
  /// The opening must outlive it, and be at a step that the dialogue asks for.
  explicit OpeningQuestion(const RuledOpening& opening) : opening_(opening) {}

  std::string lines() const;

  /// Passes over a line that is no part of the answer. Returns whether the answer is complete.
  bool read(std::string_view line);

  /// Not yet checked against the rule.
  const std::vector<OpeningAction>& actions() const { return actions_; }

  /// In Swap2, an engine takes White by making its move.
  std::optional<Cell> move() const { return move_; }

 private:
  bool readSwap2(std::string_view line);
  bool readSoosyrv(std::string_view line);
  Cell cellOf(int64_t x, int64_t y) const;

  const RuledOpening& opening_;
  std::vector<OpeningAction> actions_;
  std::vector<Cell> offers_;
  std::optional<Cell> move_;
};

}  // namespace kinrow::match
