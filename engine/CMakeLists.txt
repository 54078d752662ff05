pkg_check_modules(highway REQUIRED libhwy)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(kinrow_engine STATIC ${sources})
target_link_libraries(kinrow_engine PRIVATE PkgConfig::xxhash Threads::Threads)
# Only Highway's headers: its library spends 4 ms timing the processor whenever it is loaded.
target_include_directories(kinrow_engine SYSTEM PRIVATE ${highway_INCLUDE_DIRS})
target_compile_definitions(kinrow_engine PRIVATE
  KINROW_VERSION="${PROJECT_VERSION}" $<$<BOOL:${KINROW_TUNING}>:KINROW_TUNING>
  # Four builds of each kernel: AVX-512 with and without vector popcount, AVX2, and the baseline.
  HWY_WANT_AVX3_DL HWY_DISABLED_TARGETS=HWY_SSE4 HWY_IS_DEBUG_BUILD=0)

# Highway includes each of these files several times, which a unity build does not survive.
set_source_files_properties(prove/drop/drop_search.cpp eval/network_kernels.cpp
                            PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

kinrow_embed(kinrow_engine connect4Book prove/connect4.book)
kinrow_embed(kinrow_engine freestyleWeights eval/weights/freestyle.net)
