#pragma once

#include <array>
#include <vector>

#include "engine/prove/vct/attack_features.h"
#include "tools/odds/lessons.h"

namespace kinrow {

/// What each feature adds to the log-odds of an attack.
using LogOdds = std::array<double, feature::kCount>;

/// The odds under which the chosen attacks are likeliest. There must be a lesson. The seed decides
/// the order in which they are learnt.
LogOdds fitOdds(std::vector<Lesson>& lessons, uint64_t seed);

/// The mean of -log(the chance of the chosen attack), by importance.
double lossOf(const LogOdds& odds, const std::vector<Lesson>& lessons);

}  // namespace kinrow
