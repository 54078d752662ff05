find_package(Python3 3.9 REQUIRED COMPONENTS Interpreter)
foreach(name server page)
  add_test(NAME web.${name} COMMAND Python3::Interpreter -B -m unittest -v ${name}_test
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(web.${name} PROPERTIES TIMEOUT 600
    SKIP_REGULAR_EXPRESSION "Chromium is not installed"
    ENVIRONMENT "KINROW_BUILD=${PROJECT_BINARY_DIR}")
endforeach()
