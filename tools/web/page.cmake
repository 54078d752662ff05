# Embeds the files of the page, and lists them for page_files.cpp.
file(GLOB page_files CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/page/*)
set(page_list "")
foreach(path ${page_files})
  get_filename_component(name ${path} NAME)
  string(MAKE_C_IDENTIFIER page_${name} symbol)
  kinrow_embed(kinrow_tools ${symbol} ${path})
  string(APPEND page_list "KINROW_PAGE_FILE(\"${name}\", ${symbol})\n")
endforeach()
file(CONFIGURE OUTPUT embedded/page_files.inc CONTENT "${page_list}")
set_property(SOURCE ${CMAKE_CURRENT_LIST_DIR}/page_files.cpp
             PROPERTY INCLUDE_DIRECTORIES ${CMAKE_CURRENT_BINARY_DIR})

pkg_check_modules(libevent REQUIRED IMPORTED_TARGET libevent>=2.1)
target_link_libraries(kinrow_tools PRIVATE PkgConfig::libevent)
