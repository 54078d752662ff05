#pragma once

#include <array>
#include <vector>

#include "engine/prove/vct/attack_features.h"
#include "tools/odds/examples.h"

namespace kinrow {

/// What each feature adds to the log-odds of an attack.
using LogOdds = std::array<double, feature::kCount>;

/// The odds under which the chosen attacks are likeliest. There must be an example. The seed
/// decides the order in which they are learnt.
LogOdds fitOdds(std::vector<AttackExample>& examples, uint64_t seed);

/// The mean of -log(the chance of the chosen attack), by importance.
double lossOf(const LogOdds& odds, const std::vector<AttackExample>& examples);

}  // namespace kinrow
