#pragma once

#include <memory>
#include <variant>

#include "engine/eval/gravity/gravity_evaluator.h"
#include "engine/eval/large/large_evaluator.h"
#include "engine/eval/small/small_evaluator.h"
#include "engine/eval/weights.h"

namespace kinrow {

/// Weights of any architecture, ready to be run. Each kind names its Evaluator.
using Network = std::variant<small::Network, large::Network, gravity::Network>;

std::unique_ptr<const Network> makeNetwork(const Weights& weights, InstructionSet instructions);

}  // namespace kinrow
