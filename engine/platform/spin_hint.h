#pragma once

namespace kinrow {

/// Tells the processor that this thread is in a spin loop.
inline void spinHint() {
#if defined(__x86_64__)
  __builtin_ia32_pause();
#elif defined(__aarch64__)
  asm volatile("yield");
#endif
}

}  // namespace kinrow
