# kinrow_embed(TARGET NAME FILE) compiles a file into a target, as
#   std::string_view kinrow::embedded::NAME();
# The assembler reads the file, which is far quicker than compiling an array of its bytes.
function(kinrow_embed target name file)
  get_filename_component(path ${file} ABSOLUTE)
  set(source ${CMAKE_CURRENT_BINARY_DIR}/embedded/${name}.cpp)
  # The source names the hash of the file, so that a change to the file rebuilds it.
  file(SHA1 ${path} hash)
  configure_file(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/embedded.cpp.in ${source} @ONLY)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
  set_source_files_properties(${source} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  target_sources(${target} PRIVATE ${source})
endfunction()
