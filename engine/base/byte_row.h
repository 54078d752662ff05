#pragma once

#include <array>
#include <cstdint>

namespace kinrow {

/// One small value for each cell of a line. All must be below 128 to be compared for order.
struct alignas(32) ByteRow : std::array<uint8_t, 32> {};

}  // namespace kinrow
