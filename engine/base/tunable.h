#pragma once

#include <cstdlib>
#include <map>
#include <string_view>

// KINROW_TUNABLE declares a search parameter: a constant, except in a build with KINROW_TUNING,
// where an environment variable of the same name overrides it.

namespace kinrow {

using Tunables = std::map<std::string_view, int*>;

/// The parameters of a tuning build, by name. None may change during a search.
inline Tunables& tunables() {
  static Tunables all;
  return all;
}

inline int tunedValue(const char* name, int fallback) {
  const char* const text = std::getenv(name);
  return text != nullptr ? std::atoi(text) : fallback;
}

/// Returns the value that the parameter begins with.
inline int declareTunable(const char* name, int* parameter, int fallback) {
  tunables()[name] = parameter;
  return tunedValue(name, fallback);
}

}  // namespace kinrow

#ifdef KINROW_TUNING
#define KINROW_TUNABLE(name, value) inline int name = declareTunable(#name, &(name), value)
#else
#define KINROW_TUNABLE(name, value) inline constexpr int name = value
#endif
