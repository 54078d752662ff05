# RIF's files are XML, and Rapfi compresses its databases.

set(KINROW_LIBRARY_SOURCES "" CACHE PATH
    "Compile lz4, pugixml and sqlite from the folders in this one, instead of linking the system's")

# kinrow_compile_in(NAME SOURCE...) makes a library part of ours, for a package that must need none.
macro(kinrow_compile_in name)
  enable_language(C)
  set(own_sources ${ARGN})
  list(TRANSFORM own_sources PREPEND ${KINROW_LIBRARY_SOURCES}/${name}/)
  add_library(kinrow_${name} OBJECT ${own_sources})
  set_target_properties(kinrow_${name} PROPERTIES UNITY_BUILD OFF)
  target_compile_options(kinrow_${name} PRIVATE -w -Os)
  target_sources(kinrow_engine PRIVATE $<TARGET_OBJECTS:kinrow_${name}>)
  list(GET own_sources 0 first_source)
  cmake_path(GET first_source PARENT_PATH own_headers)
  target_include_directories(kinrow_text SYSTEM PRIVATE ${own_headers})
endmacro()

# kinrow_link_in(NAME MODULE) links the system's library, as pkg-config finds it.
macro(kinrow_link_in name module)
  pkg_check_modules(${name} REQUIRED ${module})
  target_include_directories(kinrow_text SYSTEM PRIVATE ${${name}_INCLUDE_DIRS})
  target_link_libraries(kinrow_engine PRIVATE ${${name}_LINK_LIBRARIES})
endmacro()

if(KINROW_LIBRARY_SOURCES)
  kinrow_compile_in(lz4 lib/lz4.c lib/lz4frame.c lib/lz4hc.c lib/xxhash.c)
  target_compile_definitions(kinrow_lz4 PRIVATE XXH_NAMESPACE=LZ4_)
  kinrow_compile_in(pugixml src/pugixml.cpp)
else()
  kinrow_link_in(lz4 liblz4>=1.9)
  kinrow_link_in(pugixml pugixml>=1.11)
endif()
