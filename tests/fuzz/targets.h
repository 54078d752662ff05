#pragma once

#include <string_view>

namespace kinrow::fuzz {

/// Gives the input to the named parser, and uses whatever that accepts. Bad input may only be
/// refused with an Error. Aborts for an unknown name or a broken promise.
void run(std::string_view target, std::string_view input);

}  // namespace kinrow::fuzz
