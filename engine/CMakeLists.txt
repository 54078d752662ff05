pkg_check_modules(highway REQUIRED libhwy>=1.0.3)
pkg_check_modules(xxhash REQUIRED libxxhash>=0.8)
find_package(fmt 9.1 CONFIG REQUIRED)
find_package(nlohmann_json 3.11 CONFIG REQUIRED)

# So that a shared library can hold it. Calls within it stay direct.
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
add_compile_options(-fno-semantic-interposition)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
kinrow_keep_platform(sources)

# The part that has no hot loop is compiled apart, and less eagerly.
file(GLOB_RECURSE text_sources CONFIGURE_DEPENDS io/*.cpp json/*.cpp records/*.cpp study/*.cpp)
list(REMOVE_ITEM sources ${text_sources})
add_library(kinrow_text OBJECT ${text_sources})
target_link_libraries(kinrow_text PRIVATE fmt::fmt-header-only nlohmann_json::nlohmann_json)
target_compile_options(kinrow_text PRIVATE $<$<OR:$<CONFIG:>,$<CONFIG:Release>>:-O2>)
kinrow_precompile(kinrow_text <fmt/core.h> <nlohmann/json.hpp>)

# Both libraries hold the C functions.
list(REMOVE_ITEM sources ${CMAKE_CURRENT_SOURCE_DIR}/api/kinrow_c.cpp)
add_library(kinrow_c_functions OBJECT api/kinrow_c.cpp)
target_link_libraries(kinrow_c_functions PRIVATE nlohmann_json::nlohmann_json)
target_compile_options(kinrow_c_functions PRIVATE $<$<OR:$<CONFIG:>,$<CONFIG:Release>>:-O2>)

add_library(kinrow_engine STATIC ${sources} $<TARGET_OBJECTS:kinrow_text>
            $<TARGET_OBJECTS:kinrow_c_functions>)
target_link_libraries(kinrow_engine PRIVATE Threads::Threads ${KINROW_PLATFORM_LIBRARIES})
kinrow_precompile(kinrow_engine)
# Headers only, so that a program that embeds the engine links nothing else. Highway's library
# would also spend 4 ms timing the processor at every start.
target_include_directories(kinrow_engine SYSTEM
  PRIVATE ${highway_INCLUDE_DIRS} ${xxhash_INCLUDE_DIRS})
target_compile_definitions(kinrow_engine PRIVATE
  KINROW_VERSION="${PROJECT_VERSION}" $<$<BOOL:${KINROW_TUNING}>:KINROW_TUNING>
  # Three builds of each kernel: AVX-512, AVX2 and the baseline.
  HWY_DISABLED_TARGETS=HWY_SSE4 HWY_IS_DEBUG_BUILD=0)
# The solver has a fourth, with vector popcount. The network must not: that target also allows
# AVX-VNNI, which a compiler may use for its sums, and which Ice Lake and Zen 4 lack.
set_property(SOURCE prove/connect4/connect4_search.cpp APPEND PROPERTY COMPILE_DEFINITIONS HWY_WANT_AVX3_DL)
if(KINROW_NATIVE)
  # One build is enough here, and Highway 1.0 fails to compile several for a Zen 5.
  target_compile_definitions(kinrow_engine PRIVATE HWY_COMPILE_ONLY_STATIC)
endif()

if(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64")
  # NEON alone, as the kernels need vectors of a known length.
  target_compile_definitions(kinrow_engine PRIVATE HWY_COMPILE_ONLY_STATIC)
  # GCC inlines Highway only where AES is allowed. No AES instruction is used, and the tarball's
  # test checks that, since a Raspberry Pi 4 has none.
  target_compile_options(kinrow_engine PRIVATE $<$<CXX_COMPILER_ID:GNU>:-march=armv8-a+crypto>)
endif()

# Highway includes each of these files several times, which a unity build does not survive.
set_source_files_properties(prove/connect4/connect4_search.cpp eval/small/small_kernels.cpp
                            eval/large/large_kernels.cpp eval/gravity/gravity_kernels.cpp
                            PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

foreach(name connect4 freestyle)
  kinrow_embed(kinrow_engine ${name}Book prove/${name}.book)
endforeach()
foreach(name small freestyle renju caro connect4 connect5)
  kinrow_embed(kinrow_engine ${name}Weights eval/weights/${name}.net)
endforeach()

# What other projects see.
add_library(kinrow::kinrow ALIAS kinrow_engine)
set_target_properties(kinrow_engine PROPERTIES OUTPUT_NAME kinrow EXPORT_NAME kinrow)
target_include_directories(kinrow_engine INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/api>)
target_compile_features(kinrow_engine INTERFACE cxx_std_17)
# Users choose it for speed, so it is optimised even in a project that sets no build type.
target_compile_options(kinrow_engine PRIVATE "$<$<CONFIG:>:-O3;-DNDEBUG>")
target_compile_options(kinrow_engine PRIVATE $<$<CONFIG:Sanitize>:-O1> ${KINROW_POINTER_CHECKS})

# The shared library has a name of its own, so that -lkinrow still finds the C++ interface.
get_property(has_shared_libraries GLOBAL PROPERTY TARGET_SUPPORTS_SHARED_LIBS)
if(has_shared_libraries)
  add_library(kinrow_c SHARED $<TARGET_OBJECTS:kinrow_c_functions>)
  add_library(kinrow::c ALIAS kinrow_c)
  target_link_libraries(kinrow_c PRIVATE kinrow_engine)
  target_include_directories(kinrow_c INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/api>)
  set_target_properties(kinrow_c PROPERTIES EXPORT_NAME c
    VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}
    LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}
    EXCLUDE_FROM_ALL $<NOT:$<BOOL:${PROJECT_IS_TOP_LEVEL}>>)
  include(api/platform/exports.cmake)
  kinrow_export_only(kinrow_c ${CMAKE_CURRENT_SOURCE_DIR}/api/kinrow/kinrow_c.h)
endif()

# Every instruction set runs the same source, and a sanitizer takes minutes to compile each.
if(KINROW_SANITIZE)
  set_property(SOURCE prove/connect4/connect4_search.cpp APPEND PROPERTY COMPILE_DEFINITIONS
               HWY_COMPILE_ONLY_STATIC)
endif()

include(records/records.cmake)
include(database/database.cmake)
