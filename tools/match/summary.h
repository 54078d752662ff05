#pragma once

#include <optional>
#include <string>

#include "tools/match/standings.h"

// Standings in words. They must hold an engine, and the test is the first engine's.
namespace kinrow::match {

/// A table of the engines, and for two engines the result in a few lines.
std::string summaryText(const Standings& standings, const std::optional<Sprt>& sprt);

std::string summaryJson(const Standings& standings, const std::optional<Sprt>& sprt);

/// "+51 -8 =1, Elo +313.0 +/- 120.4, LLR 1.20".
std::string summaryLine(const Standings& standings, const std::optional<Sprt>& sprt);

}  // namespace kinrow::match
