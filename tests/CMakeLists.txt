find_package(GTest 1.12 CONFIG REQUIRED)
find_package(Python3 3.9 REQUIRED COMPONENTS Interpreter)
include(GoogleTest)

# The code under test is optimised; the tests themselves would only take longer to build.
add_compile_options(-O0)

file(GLOB_RECURSE support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support STATIC ${support_sources})
target_link_libraries(test_support PUBLIC kinrow_tools GTest::gmock GTest::gtest_main)
target_compile_definitions(test_support PRIVATE
  KINROW_SOURCE_DIR="${PROJECT_SOURCE_DIR}" KINROW_BINARY_DIR="${PROJECT_BINARY_DIR}")

# kinrow_suite(NAME) makes the program NAME_tests from every *_test.cpp in the calling folder.
function(kinrow_suite name)
  file(GLOB sources CONFIGURE_DEPENDS *_test.cpp)
  add_executable(${name}_tests ${sources})
  target_link_libraries(${name}_tests PRIVATE test_support)
  add_dependencies(${name}_tests kinrow)
  gtest_discover_tests(${name}_tests TEST_PREFIX ${name}. DISCOVERY_MODE PRE_TEST
                       PROPERTIES TIMEOUT 300)
endfunction()

# kinrow_python_tests(NAME [VARIABLE=VALUE...]) runs every *_test.py in the calling folder.
function(kinrow_python_tests name)
  file(GLOB scripts CONFIGURE_DEPENDS *_test.py)
  set(environment KINROW_BUILD=${PROJECT_BINARY_DIR} KINROW_SANITIZE=${KINROW_SANITIZE}
                  KINROW_TUNING=$<BOOL:${KINROW_TUNING}> ${ARGN})
  foreach(script ${scripts})
    get_filename_component(module ${script} NAME_WE)
    add_test(NAME ${name}.${module} COMMAND Python3::Interpreter -B -m unittest -v ${module}
             WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
    set_tests_properties(${name}.${module} PROPERTIES TIMEOUT 600
      ENVIRONMENT "${environment}")
  endforeach()
endfunction()

file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(suite ${suites})
  get_filename_component(folder ${suite} DIRECTORY)
  add_subdirectory(${folder})
endforeach()
