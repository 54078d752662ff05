#pragma once

#include <array>
#include <span>
#include <string>
#include <vector>

#include "engine/base/tunable.h"
#include "tools/learning/sample_game.h"
#include "tools/match/statistics.h"

namespace kinrow {

/// A factorial experiment on search parameters, within self-play. In each game a coin for each
/// parameter tells which side has its first value and which its second. So every game counts for
/// every parameter, and still gives its samples.
class ParameterTrial {
 public:
  ParameterTrial() = default;

  /// Each word is NAME=FIRST:SECOND. Throws Error.
  ParameterTrial(std::span<const std::string> words, const Tunables& parameters, uint64_t seed);

  bool isEmpty() const { return factors_.empty(); }

  /// Its words, each after a blank.
  std::string spec() const;

  /// Gives the parameters the values that the side has in the game of this number.
  void prepare(uint32_t number, Side side) const;

  void count(const SampleGame& game);

  /// A line for each parameter, with the Elo of its second value against its first.
  std::vector<std::string> describe() const;

 private:
  struct Factor {
    std::string name;
    int* parameter;
    std::array<int, 2> values;
    uint64_t seed;

    /// Of the sides that had the second value.
    match::Score score;

    Side sideWithSecond(uint32_t number) const;
    std::string spec() const;
  };

  std::vector<Factor> factors_;
};

}  // namespace kinrow
