kinrow_suite(io)
kinrow_python_tests(io)

# The program again, with a disk that fills up under the platform layer's one call to write().
add_executable(kinrow_on_small_disk ${PROJECT_SOURCE_DIR}/tools/main.cpp platform/small_disk.cpp)
target_link_libraries(kinrow_on_small_disk PRIVATE kinrow_tools -Wl,--wrap=write)
