# Installs Kinrow's libraries for a package's target: static ones from the sources in SOURCES, and
# the rest as headers only, from this system.
cmake_minimum_required(VERSION 3.22)
project(KinrowLibraries LANGUAGES C CXX)

include(CMakePackageConfigHelpers)

set(CMAKE_UNITY_BUILD OFF)
set(EVENT__LIBRARY_TYPE STATIC CACHE STRING "")
foreach(part OPENSSL THREAD_SUPPORT DEBUG_MODE BENCHMARK TESTS REGRESS SAMPLES)
  set(EVENT__DISABLE_${part} ON CACHE BOOL "")
endforeach()
add_subdirectory(${SOURCES}/libevent libevent EXCLUDE_FROM_ALL)
add_subdirectory(${SOURCES}/libuv libuv EXCLUDE_FROM_ALL)

# The headers stand among the C library's, which another target must not see.
foreach(name boost fmt hwy nlohmann spdlog xxhash.h xxh3.h)
  file(MAKE_DIRECTORY ${CMAKE_INSTALL_PREFIX}/include)
  file(CREATE_LINK /usr/include/${name} ${CMAKE_INSTALL_PREFIX}/include/${name} SYMBOLIC)
endforeach()

file(GLOB sources ${SOURCES}/boost/libs/program_options/src/*.cpp)
add_library(boost_program_options STATIC ${sources})
target_include_directories(boost_program_options SYSTEM PRIVATE ${CMAKE_INSTALL_PREFIX}/include)
set_target_properties(boost_program_options PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
add_dependencies(boost_program_options uv_a event_static)

install(FILES $<TARGET_FILE:boost_program_options> $<TARGET_FILE:uv_a> $<TARGET_FILE:event_static>
        TYPE LIB)
install(DIRECTORY ${SOURCES}/libuv/include/ ${SOURCES}/libevent/include/
                  ${CMAKE_BINARY_DIR}/libevent/include/ TYPE INCLUDE FILES_MATCHING PATTERN *.h)

# offer_module(NAME VERSION LIBS) writes what pkg-config reads.
function(offer_module name version libs)
  file(WRITE ${CMAKE_INSTALL_PREFIX}/lib/pkgconfig/${name}.pc
    "Name: ${name}\nDescription:\nVersion: ${version}\nCflags: -I\${pcfiledir}/../../include\n"
    "Libs: -L\${pcfiledir}/.. ${libs}\n")
endfunction()

# offer_package(NAME VERSION DEFINITIONS LIBS TARGET...) writes what find_package reads.
function(offer_package name version definitions libs)
  set(config ${CMAKE_INSTALL_PREFIX}/lib/cmake/${name}/${name}Config)
  write_basic_package_version_file(${config}Version.cmake VERSION ${version}
                                   COMPATIBILITY AnyNewerVersion)
  file(WRITE ${config}.cmake "")
  foreach(target ${ARGN})
    file(APPEND ${config}.cmake "
add_library(${name}::${target} INTERFACE IMPORTED)
target_include_directories(${name}::${target} INTERFACE \"${CMAKE_INSTALL_PREFIX}/include\")
target_compile_definitions(${name}::${target} INTERFACE ${definitions})
target_link_libraries(${name}::${target} INTERFACE ${libs})
")
  endforeach()
endfunction()

# The versions are the least that this system can have, as it builds Kinrow itself.
offer_module(libhwy 1.0.3 "")
offer_module(libxxhash 0.8 "")
offer_module(libuv 1.44 -luv_a)
offer_module(libevent 2.1 -levent)
offer_package(Boost 1.74 "" "\"${CMAKE_INSTALL_PREFIX}/lib/libboost_program_options.a\""
              program_options)
offer_package(fmt 9.1 FMT_HEADER_ONLY "" fmt fmt-header-only)
offer_package(nlohmann_json 3.11 "" "" nlohmann_json)
offer_package(spdlog 1.10 "FMT_HEADER_ONLY SPDLOG_FMT_EXTERNAL" "" spdlog)
