find_package(spdlog CONFIG REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(kinrow_protocol STATIC ${sources})
target_link_libraries(kinrow_protocol PUBLIC kinrow_engine Threads::Threads PRIVATE spdlog::spdlog)
