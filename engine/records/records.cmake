# RIF's files are XML, and Rapfi compresses its databases. A build that compiles the two libraries
# itself offers them as the target kinrow_format_libraries.
if(TARGET kinrow_format_libraries)
  target_link_libraries(kinrow_text PRIVATE kinrow_format_libraries)
  target_link_libraries(kinrow_engine PRIVATE kinrow_format_libraries)
else()
  pkg_check_modules(formats REQUIRED pugixml>=1.11 liblz4>=1.9)
  target_include_directories(kinrow_text SYSTEM PRIVATE ${formats_INCLUDE_DIRS})
  target_link_libraries(kinrow_engine PRIVATE ${formats_LINK_LIBRARIES})
endif()
