kinrow_suite(match)

add_executable(mock_engine platform/mock_engine.cpp)
target_link_libraries(mock_engine PRIVATE kinrow_protocol)
# It also serves to time the runner, and must then answer at once.
target_compile_options(mock_engine PRIVATE -O2)
add_dependencies(match_tests mock_engine)
