#pragma once

#include <array>
#include <cstdint>

#include "engine/board/shape.h"

namespace kinrow {

/// A cell's four shape pairs, one byte for each direction.
using CellShapes = uint32_t;

constexpr ShapePair pairIn(CellShapes shapes, int direction) {
  return shapes >> 8 * direction;
}

/// The bits of CellShapes that belong to one side.
constexpr CellShapes shapeBitsOf(Side side) {
  return CellShapes{0x0f0f0f0f} << 4 * side;
}

/// What a stone on an empty cell would make along all four lines together, weakest first. A "lead"
/// is an open two or a closed three: something that one more stone turns into a threat.
enum class Threat : uint8_t {
  kNone,
  kFoul,  ///< Renju's Black: an overline or a double four
  kLead,
  kDoubleLead,
  kThree,
  kThreeAndLead,
  kDoubleThree,
  kFour,
  kFourAndLead,
  kFourAndThree,
  kOpenFour,  ///< or two fours
  kFive,
};

/// The Threat for each combination of one side's four shapes.
class ThreatTable {
 public:
  static const ThreatTable& of(const Game& game, Side side);

  Threat threatOf(CellShapes shapes, Side side) const {
    const CellShapes own = shapes >> 4 * side & shapeBitsOf(kX);
    return threats_[(own | own >> 12) & 0xffff];
  }

 private:
  explicit ThreatTable(bool canFoul);

  std::array<Threat, 1 << 16> threats_;
};

}  // namespace kinrow
