#pragma once

#include <cassert>

// KINROW_ASSERT states an invariant. Builds without NDEBUG, such as the sanitizer builds, check it.
// Release builds compile the condition, so that it cannot go stale, but never evaluate it.
#ifdef NDEBUG
#define KINROW_ASSERT(...) static_cast<void>(kinrow::kChecksAssertions && (__VA_ARGS__))
#else
#define KINROW_ASSERT(...) assert((__VA_ARGS__))
#endif

namespace kinrow {

/// For work that only an assertion needs.
#ifdef NDEBUG
constexpr bool kChecksAssertions = false;
#else
constexpr bool kChecksAssertions = true;
#endif

}  // namespace kinrow
