#pragma once

#include "engine/eval/network.h"
#include "engine/prove/deep/adviser.h"

namespace kinrow {

/// Advises the deep solver by the play search, with a small table of its own. The network outlives
/// it.
std::unique_ptr<Adviser> makeSearchAdviser(const Game& game, const Network& network);

}  // namespace kinrow
