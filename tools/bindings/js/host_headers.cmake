# The engine needs only its libraries' headers, so the host's copies serve. They are linked into a
# folder of their own, because the host's C headers beside them would hide Emscripten's.

set(headers ${PROJECT_BINARY_DIR}/host-headers)
file(MAKE_DIRECTORY ${headers})
include_directories(SYSTEM ${headers})

# Emscripten's toolchain file takes the host's folders off pkg-config's path.
find_package(PkgConfig REQUIRED)
pkg_get_variable(host_path pkg-config pc_path)
string(REPLACE ";" ":" host_path "$ENV{PKG_CONFIG_PATH};${host_path}")
set(ENV{PKG_CONFIG_PATH} ${host_path})

set(modules libhwy libxxhash fmt nlohmann_json)
set(names hwy xxhash.h fmt nlohmann)
foreach(module name IN ZIP_LISTS modules names)
  pkg_check_modules(host_${module} REQUIRED ${module})
  find_file(host_${name} ${name} PATHS ${host_${module}_INCLUDE_DIRS} /usr/include
            NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH REQUIRED)
  file(CREATE_LINK ${host_${name}} ${headers}/${name} SYMBOLIC)
endforeach()

# The host's CMake packages refuse a 32-bit target, so these stand in for them.
include(CMakePackageConfigHelpers)
foreach(package fmt nlohmann_json)
  set(config ${CMAKE_FIND_PACKAGE_REDIRECTS_DIR}/${package}-config)
  file(TOUCH ${config}.cmake)
  write_basic_package_version_file(${config}-version.cmake
    VERSION ${host_${package}_VERSION} COMPATIBILITY AnyNewerVersion)
endforeach()
add_library(nlohmann_json::nlohmann_json INTERFACE IMPORTED)
add_library(fmt::fmt-header-only INTERFACE IMPORTED)
target_compile_definitions(fmt::fmt-header-only INTERFACE FMT_HEADER_ONLY)
