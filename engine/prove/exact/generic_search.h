#pragma once

#include <memory>
#include <span>

#include "engine/prove/exact/exact_search.h"

namespace kinrow {

/// The exact solver for every rule and size. Searches that are given the same table and marks work
/// together. The marks may be null.
std::unique_ptr<ExactSearch> makeGenericSearch(const Game& game, std::span<std::byte> table,
                                               AbdadaMarks* marks);

}  // namespace kinrow
