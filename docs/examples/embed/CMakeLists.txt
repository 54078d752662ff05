cmake_minimum_required(VERSION 3.22)
project(TwoEngines LANGUAGES CXX)

if(KINROW_GIT_URL)
  include(FetchContent)
  FetchContent_Declare(kinrow GIT_REPOSITORY ${KINROW_GIT_URL} GIT_TAG main)
  FetchContent_MakeAvailable(kinrow)
else()
  find_package(kinrow 1 REQUIRED)
endif()

add_executable(two_engines two_engines.cpp)
target_link_libraries(two_engines PRIVATE kinrow::kinrow)
