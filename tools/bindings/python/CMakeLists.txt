# What pip builds: the C library alone, put beside the package's modules.
cmake_minimum_required(VERSION 3.22)
project(KinrowPython LANGUAGES CXX)

add_subdirectory(../../.. kinrow)
set_target_properties(kinrow_c PROPERTIES EXCLUDE_FROM_ALL OFF)

# A Python distribution may bring an older C++ library than the compiler's, or none.
if(MINGW)
  target_link_options(kinrow_c PRIVATE -static)
elseif(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  target_link_options(kinrow_c PRIVATE -static-libstdc++ -static-libgcc)
endif()

# A wheel holds no links, so the file gets a name without a version.
set_property(TARGET kinrow_c PROPERTY VERSION)
set_property(TARGET kinrow_c PROPERTY SOVERSION)
set_target_properties(kinrow_c PROPERTIES PREFIX lib)
install(TARGETS kinrow_c LIBRARY DESTINATION kinrow RUNTIME DESTINATION kinrow)
