pkg_check_modules(highway REQUIRED IMPORTED_TARGET libhwy)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(kinrow_engine STATIC ${sources})
target_link_libraries(kinrow_engine PRIVATE PkgConfig::highway PkgConfig::xxhash Threads::Threads)
target_compile_definitions(kinrow_engine PRIVATE
  KINROW_VERSION="${PROJECT_VERSION}"
  # Three builds of each kernel: AVX-512 with vector popcount, AVX2, and the baseline.
  HWY_WANT_AVX3_DL "HWY_DISABLED_TARGETS=(HWY_AVX3|HWY_SSE4)")
