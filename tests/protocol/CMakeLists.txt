kinrow_suite(protocol)

# What a client can see is tested as a client would: from another program, over pipes.
find_package(Python3 3.9 REQUIRED COMPONENTS Interpreter)
file(GLOB scripts CONFIGURE_DEPENDS *_test.py)
foreach(script ${scripts})
  get_filename_component(name ${script} NAME_WE)
  add_test(NAME protocol.${name} COMMAND Python3::Interpreter -B -m unittest -v ${name}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(protocol.${name} PROPERTIES TIMEOUT 600
    ENVIRONMENT "KINROW_BUILD=${PROJECT_BINARY_DIR};KINROW_SANITIZE=${KINROW_SANITIZE}")
endforeach()
