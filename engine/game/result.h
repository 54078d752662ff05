#pragma once

#include <string_view>

#include "engine/game/cell.h"

namespace kinrow {

enum class Result : uint8_t { kOngoing, kXWins, kOWins, kDraw };

constexpr Result winFor(Side side) {
  return side == kX ? Result::kXWins : Result::kOWins;
}

constexpr std::string_view toString(Result result) {
  constexpr std::array<std::string_view, 4> kNames{"ongoing", "x", "o", "draw"};
  return kNames[static_cast<size_t>(result)];
}

}  // namespace kinrow
