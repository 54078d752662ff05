#pragma once

// Comes before every file that Emscripten compiles. Its libc++ wraps an array's iterators in a
// class, so `const auto* found = std::ranges::find(array, value)` would not compile there.

#include <version>

#undef _LIBCPP_ABI_USE_WRAP_ITER_IN_STD_ARRAY
