find_package(Boost 1.74 CONFIG REQUIRED COMPONENTS program_options)
find_package(fmt CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)
pkg_check_modules(libuv REQUIRED IMPORTED_TARGET libuv>=1.44)

# Everything but main(), so that tests can link it.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(REMOVE_ITEM sources ${CMAKE_CURRENT_SOURCE_DIR}/main.cpp)
file(GLOB odds_sources CONFIGURE_DEPENDS odds/*.cpp)
list(REMOVE_ITEM sources ${odds_sources})
kinrow_keep_platform(sources)
add_library(kinrow_tools STATIC ${sources})
target_link_libraries(kinrow_tools
  PUBLIC kinrow_protocol fmt::fmt nlohmann_json::nlohmann_json
  PRIVATE Boost::program_options PkgConfig::libuv)
kinrow_precompile(kinrow_tools <boost/program_options.hpp> <fmt/core.h> <nlohmann/json.hpp>)
# Nothing here is a hot loop, and -O3 would only lengthen the build.
target_compile_options(kinrow_tools PRIVATE $<$<CONFIG:Release>:-O2>)

include(web/page.cmake)

add_executable(kinrow main.cpp)
target_link_libraries(kinrow PRIVATE kinrow_tools)

# Gomocup managers speak their line protocol only to a program named pbrain-*.
if(WIN32)
  include(platform/windows/program.cmake)
  add_custom_command(TARGET kinrow POST_BUILD
    COMMAND ${CMAKE_COMMAND} -E copy $<TARGET_FILE:kinrow> ${PROJECT_BINARY_DIR}/pbrain-kinrow.exe)
else()
  add_custom_command(TARGET kinrow POST_BUILD
    COMMAND ${CMAKE_COMMAND} -E create_symlink kinrow ${PROJECT_BINARY_DIR}/pbrain-kinrow)

  # They come with the program, so that building it alone is enough to install.
  add_custom_command(TARGET kinrow POST_BUILD WORKING_DIRECTORY ${PROJECT_BINARY_DIR}
    COMMAND kinrow manual --format man > kinrow.1
    COMMAND kinrow manual --format bash > kinrow.bash)
endif()

# For development only: it writes the threat search's odds. See docs/proofs.md.
add_executable(kinrow-odds ${odds_sources})
target_link_libraries(kinrow-odds PRIVATE kinrow_tools)
if(NOT KINROW_TESTS)
  set_target_properties(kinrow-odds PROPERTIES EXCLUDE_FROM_ALL ON)
endif()

include(learning/learning.cmake)
