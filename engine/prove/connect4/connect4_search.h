#pragma once

#include <memory>

#include "engine/prove/exact/exact_search.h"
#include "engine/prove/resources.h"

namespace kinrow {

/// Whether the game has gravity and a board that packs into 128 bits.
bool suitsConnect4Search(const Game& game);

/// One worker's tuned solver for Connect Four and its other sizes. The workers share the table, and
/// divide the work through the marks, which may be null.
std::unique_ptr<ExactSearch> makeConnect4Search(const Game& game, const Resources& resources,
                                                int worker, AbdadaMarks* marks);

}  // namespace kinrow
