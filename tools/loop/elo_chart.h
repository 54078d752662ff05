#pragma once

#include <string>

#include "tools/loop/loop_state.h"

namespace kinrow::loop {

/// An SVG of each candidate's Elo above the start, against the positions played.
std::string drawEloChart(const State& state);

}  // namespace kinrow::loop
