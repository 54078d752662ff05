// The entry point for libFuzzer. The build makes one program of it for each target.

#include <cstddef>
#include <cstdint>

#include "tests/fuzz/targets.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  kinrow::fuzz::run(KINROW_FUZZ_TARGET, {reinterpret_cast<const char*>(data), size});
  return 0;
}
