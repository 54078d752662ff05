find_package(fmt CONFIG REQUIRED)
find_package(spdlog 1.10 CONFIG REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(kinrow_protocol STATIC ${sources})
target_link_libraries(kinrow_protocol
  PUBLIC kinrow_engine Threads::Threads PRIVATE fmt::fmt spdlog::spdlog)
kinrow_precompile(kinrow_protocol <fmt/core.h>)
# Nothing here is a hot loop, and -O3 would only lengthen the build.
target_compile_options(kinrow_protocol PRIVATE $<$<CONFIG:Release>:-O1>)
