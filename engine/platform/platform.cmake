# What differs between systems stands in platform/posix and platform/windows, here and in tools.
# Emscripten imitates POSIX, but for what stands in platform/web.

if(WIN32)
  set(KINROW_PLATFORM_LIBRARIES ntdll)
  add_compile_definitions(NOMINMAX NOGDI WIN32_LEAN_AND_MEAN)
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    # GCC keeps AVX registers on a stack that it does not align for them on Windows.
    add_compile_options(-Wa,-muse-unaligned-vector-move)
  endif()
elseif(APPLE)
  set(KINROW_PLATFORM_LIBRARIES iconv)
endif()

# kinrow_keep_platform(LIST) takes the other system's files out of a list of sources.
function(kinrow_keep_platform list)
  if(WIN32)
    list(FILTER ${list} EXCLUDE REGEX /platform/posix/)
    # The macros of windows.h must not reach the files that follow in a batch.
    set(own ${${list}})
    list(FILTER own INCLUDE REGEX /platform/windows/)
    set_source_files_properties(${own} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  else()
    list(FILTER ${list} EXCLUDE REGEX /platform/windows/)
  endif()
  if(EMSCRIPTEN)
    list(FILTER ${list} EXCLUDE REGEX /platform/posix/memory.cpp)
  else()
    list(FILTER ${list} EXCLUDE REGEX /platform/web/)
  endif()
  set(${list} ${${list}} PARENT_SCOPE)
endfunction()
