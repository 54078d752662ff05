find_package(Python3 3.9 REQUIRED COMPONENTS Interpreter)
add_test(NAME analysis.commands COMMAND Python3::Interpreter -B -m unittest -v commands_test
         WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
set_tests_properties(analysis.commands PROPERTIES TIMEOUT 600
  ENVIRONMENT "KINROW_BUILD=${PROJECT_BINARY_DIR}")
