# The build's options, and the compiler flags that every target of ours shares.

option(KINROW_PROGRAM "Build the kinrow program as well as the library" ${PROJECT_IS_TOP_LEVEL})
option(KINROW_TESTS "Build the tests" OFF)
option(KINROW_NATIVE "Build for this machine's processor only" OFF)
option(KINROW_TUNING "Let environment variables override the search parameters" OFF)
option(KINROW_WERROR "Treat warnings as errors" OFF)
set(KINROW_SANITIZE "" CACHE STRING "Sanitizers, such as address,undefined or thread")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

# Most of a file's compile time goes on its headers, so files are compiled in batches. To rebuild
# less after an edit, configure with -DCMAKE_UNITY_BUILD=OFF.
if(NOT DEFINED CMAKE_UNITY_BUILD)
  set(CMAKE_UNITY_BUILD ON)
endif()
if(NOT DEFINED CACHE{CMAKE_UNITY_BUILD_BATCH_SIZE})
  set(CMAKE_UNITY_BUILD_BATCH_SIZE 24)
endif()

# kinrow_precompile(TARGET [HEADER...]) saves much of that time where there are no batches.
function(kinrow_precompile target)
  if(NOT CMAKE_UNITY_BUILD)
    target_precompile_headers(${target} PRIVATE
      <algorithm> <chrono> <filesystem> <functional> <mutex> <thread> ${ARGN})
  endif()
endfunction()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

include_directories(${PROJECT_SOURCE_DIR})
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow $<$<BOOL:${KINROW_WERROR}>:-Werror>)

if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  # GCC 12 warns falsely about "text" + std::string.
  add_compile_options(-Wno-restrict)
endif()

if(KINROW_NATIVE)
  add_compile_options(-march=native)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  # Hardware popcount. Anything wider is picked at run time.
  add_compile_options(-march=x86-64-v2)
endif()

# The build type Sanitize keeps the assertions, and optimises only the engine.
if(KINROW_SANITIZE)
  add_compile_options(-fsanitize=${KINROW_SANITIZE} -fno-sanitize-recover=all
                      -fno-omit-frame-pointer $<$<CONFIG:Sanitize>:-g1>)
  add_link_options(-fsanitize=${KINROW_SANITIZE})
endif()
if(KINROW_SANITIZE MATCHES "address,undefined")
  # Checks of every pointer take a third of the compile time, and AddressSanitizer sees most of what
  # they do. The searches and kernels get all but vptr back.
  add_compile_options(-fno-sanitize=alignment,null,object-size,pointer-overflow,vptr)
  set(KINROW_POINTER_CHECKS -fsanitize=alignment,null,object-size,pointer-overflow
                            -fno-sanitize-recover=all)
endif()

find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
