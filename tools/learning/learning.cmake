# The trainers. That of the large network needs Eigen, and the program builds without it.
find_package(Eigen3 3.4 CONFIG QUIET)
option(KINROW_TRAINER "Build the large network's trainer, which needs Eigen" ${Eigen3_FOUND})

file(GLOB large_trainer CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/large/*.cpp)
if(KINROW_TRAINER)
  find_package(Eigen3 3.4 CONFIG REQUIRED)
  target_link_libraries(kinrow_tools PUBLIC Eigen3::Eigen)
  target_compile_definitions(kinrow_tools PUBLIC KINROW_TRAINER)
  # One file that includes them all, so that Eigen is compiled once.
  set(trainer_unit ${CMAKE_CURRENT_BINARY_DIR}/large_trainer_unit.cpp)
  list(TRANSFORM large_trainer REPLACE "(.+)" "#include \"\\1\"" OUTPUT_VARIABLE includes)
  list(JOIN includes "\n" includes)
  file(CONFIGURE OUTPUT ${trainer_unit} CONTENT "${includes}\n")
  target_sources(kinrow_tools PRIVATE ${trainer_unit})
  # GCC 12 warns falsely about its own AVX-512 intrinsics.
  set_source_files_properties(${trainer_unit} PROPERTIES
    SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON
    COMPILE_OPTIONS "$<IF:$<CONFIG:Sanitize>,-O1,-O3>;$<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized;-Wno-uninitialized>")
  list(APPEND large_trainer ${CMAKE_CURRENT_LIST_DIR}/no_large_trainer.cpp)
endif()
set_source_files_properties(${large_trainer} PROPERTIES HEADER_FILE_ONLY ON)

# The other trainers' loops are hot, and want to be vectorised.
set_source_files_properties(learning/small/model.cpp learning/small/optimiser.cpp
  learning/gravity/model.cpp learning/gravity/pass.cpp PROPERTIES
  COMPILE_OPTIONS "-O3;-ffast-math;-fopenmp-simd"
  SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON)
if(KINROW_SANITIZE AND CMAKE_CXX_COMPILER_ID MATCHES Clang)
  # A sanitizer's checks keep those loops from being vectorised, and clang would warn of it.
  set_property(SOURCE learning/small/model.cpp learning/gravity/pass.cpp
               APPEND PROPERTY COMPILE_OPTIONS -Wno-pass-failed)
endif()

target_compile_definitions(kinrow_tools PRIVATE $<$<BOOL:${KINROW_TUNING}>:KINROW_TUNING>)
