# It links the shared library alone, as a user's program does.
find_package(nlohmann_json CONFIG REQUIRED)
add_executable(c_api_tests c_api_test.cpp)
target_link_libraries(c_api_tests PRIVATE kinrow::c nlohmann_json::nlohmann_json GTest::gmock
                      GTest::gtest_main)
gtest_discover_tests(c_api_tests TEST_PREFIX bindings. DISCOVERY_MODE PRE_TEST
                     PROPERTIES TIMEOUT 300)

# Python cannot load a sanitized library.
if(NOT KINROW_SANITIZE)
  kinrow_python_tests(bindings KINROW_LIBRARY=$<TARGET_FILE:kinrow_c>
                      PYTHONPATH=${PROJECT_SOURCE_DIR}/tools/bindings/python)
endif()
