#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "engine/base/random.h"
#include "engine/base/tunable.h"
#include "tools/learning/sample_game.h"
#include "tools/match/statistics.h"

namespace kinrow {

/// A factorial experiment on search parameters and weights, within self-play. In each game a coin
/// for each factor tells which side has its first value and which its second. So every game counts
/// for every factor, and still gives its samples.
class ParameterTrial {
 public:
  ParameterTrial() = default;

  /// Each word is NAME=FIRST:SECOND. Throws Error.
  ParameterTrial(std::span<const std::string> words, const Tunables& parameters, uint64_t seed);

  /// Makes the weights a factor, with this file as their second value.
  void addRival(const std::string& path);

  /// Empty if there is none.
  const std::string& rival() const { return rival_; }

  bool isEmpty() const { return factors_.empty(); }

  /// The parameters' words, each after a blank.
  std::string spec() const;

  /// The side that has the rival's weights in the game of this number, if either has.
  std::optional<Side> sideOfRival(uint32_t number) const;

  /// Gives the parameters the values that the side has in the game of this number.
  void prepare(uint32_t number, Side side) const;

  /// A factor's test ends with the first game that decides it, but its score goes on.
  void count(const SampleGame& game, const std::optional<match::Sprt>& sprt = std::nullopt);

  /// A line for each factor, with the Elo of its second value against its first.
  std::vector<std::string> describe() const;

 private:
  struct Factor {
    std::string name;

    /// Null for the weights.
    int* parameter;
    std::array<int, 2> values;
    uint64_t seed;

    /// Of the sides that had the second value.
    match::Score score{};

    /// How its SPRT stands, in words.
    std::string test{};
    bool isDecided = false;

    Side sideWithSecond(uint32_t number) const;
    std::string spec() const;
    void updateTest(const match::Sprt& sprt);
  };

  Random seeds_{0};
  std::vector<Factor> factors_;
  std::string rival_;
};

}  // namespace kinrow
