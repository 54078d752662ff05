# The engine as WebAssembly, with its C functions exported. Configure it with emcmake.
cmake_minimum_required(VERSION 3.24)
project(KinrowJs LANGUAGES C CXX)

include(host_headers.cmake)
cmake_path(SET root NORMALIZE ${PROJECT_SOURCE_DIR}/../../..)
add_compile_options(-msimd128 -fwasm-exceptions -Wno-unused-command-line-argument)
add_subdirectory(${root} kinrow EXCLUDE_FROM_ALL)

add_executable(core $<TARGET_OBJECTS:kinrow_c_functions>)
target_link_libraries(core PRIVATE kinrow::kinrow)
target_link_options(core PRIVATE
  # A higher level would run Binaryen, and conda-forge's is too old for its Emscripten.
  -O1 -sASSERTIONS=0 -fwasm-exceptions --no-entry -sAUTO_NATIVE_LIBRARIES=0
  -sEXPORT_ES6 -sENVIRONMENT=worker -sINCOMING_MODULE_JS_API=wasmBinary
  -sALLOW_MEMORY_GROWTH -sALLOW_TABLE_GROWTH
  # As much as a native thread has. Below the data, an overflow traps instead of damaging it.
  -sSTACK_SIZE=8MB -Wl,--stack-first
  -sEXPORTED_FUNCTIONS=_kinrow_open,_kinrow_query,_kinrow_run,_kinrow_free,_malloc,_free
  -sEXPORTED_RUNTIME_METHODS=addFunction,getValue,UTF8ToString,HEAPU8)
