#pragma once

#include <cstdint>
#include <vector>

#include "tools/learning/sample_file.h"

namespace kinrow {

/// One choice of the attacker in a proof.
struct AttackExample {
  using Features = std::vector<uint8_t>;

  /// Every attack that was open to him, and the one that the proof plays.
  std::vector<Features> attacks;
  size_t chosen = 0;

  /// Grows with the proof that follows, since a wrong guess costs most near the root.
  double importance = 1;
};

/// In each game, proves the win that the search claimed, and then the winner's earlier positions
/// until one takes more than `nodes`. Appends the choices in those proofs, and returns how many
/// proofs there were.
int addExamples(const SampleFile& samples, uint64_t nodes, std::vector<AttackExample>& examples);

}  // namespace kinrow
