#pragma once

#include <optional>
#include <vector>

#include "tools/cli/arguments.h"
#include "tools/match/plan.h"
#include "tools/match/statistics.h"

namespace kinrow::match {

std::vector<Option> matchOptions();

// Each of these throws Error for a bad value.

/// Reads the openings too.
Plan planFrom(const Arguments& arguments);
std::optional<Sprt> sprtFrom(const Arguments& arguments);

}  // namespace kinrow::match
