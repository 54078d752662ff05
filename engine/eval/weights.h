#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <variant>

#include "engine/eval/gravity/gravity_weights.h"
#include "engine/eval/large/large_weights.h"
#include "engine/eval/small/small_weights.h"

namespace kinrow {

/// The architecture of small::Weights, which is that of every file of version 1.
constexpr std::string_view kSmallArchitecture = "small";
constexpr std::string_view kGravityArchitecture = "gravity";

/// If an architecture cannot play the game, then the games that it can, in words.
std::optional<std::string> misfitOf(std::string_view architecture, const Game& game);

/// The contents of a weight file, of any architecture.
struct Weights {
  static constexpr std::string_view kMagic = "KINROWNN";

  /// The built-in weights for a game.
  static Weights embeddedFor(const Game& game);

  /// These two throw Error, naming the file, unless it is a whole weight file.
  static Weights load(const std::string& path);
  static Weights decode(std::string_view bytes, std::string_view name);

  std::string encode() const;
  std::string_view architecture() const;

  /// Throws Error, with `name`, if the architecture cannot play this game.
  void requireFits(const Game& game, std::string_view name) const;

  std::variant<small::Weights, large::Weights, gravity::Weights> values;
};

}  // namespace kinrow
