#pragma once

// KINROW_TUNABLE declares a search parameter: a constant, except in a build with KINROW_TUNING,
// where an environment variable of the same name overrides it.
#ifdef KINROW_TUNING

#include <cstdlib>

namespace kinrow {

inline int tunedValue(const char* name, int fallback) {
  const char* const text = std::getenv(name);
  return text != nullptr ? std::atoi(text) : fallback;
}

}  // namespace kinrow

#define KINROW_TUNABLE(name, value) inline const int name = tunedValue(#name, value)
#else
#define KINROW_TUNABLE(name, value) inline constexpr int name = value
#endif
