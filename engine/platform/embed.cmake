# kinrow_embed(TARGET NAME FILE) compiles a file into a target, as
#   std::string_view kinrow::embedded::NAME();
# The bytes become one string literal, which suits every object format and compiles far quicker
# than an array of numbers.
function(kinrow_embed target name file)
  get_filename_component(path ${file} ABSOLUTE)
  file(SHA1 ${path} hash)
  set(source ${CMAKE_CURRENT_BINARY_DIR}/embedded/${name}-${hash}.cpp)
  if(NOT EXISTS ${source})
    file(READ ${path} digits HEX)
    string(REGEX REPLACE ".." "\\\\x\\0" bytes "${digits}")
    file(WRITE ${source} "#include <string_view>

namespace kinrow::embedded {

std::string_view ${name}() {
  alignas(64) static const char bytes[] = \"${bytes}\";
  return {bytes, sizeof bytes - 1};
}

}  // namespace kinrow::embedded
")
  endif()
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
  set_source_files_properties(${source} PROPERTIES
    SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS -Wno-overlength-strings)
  target_sources(${target} PRIVATE ${source})
endfunction()
