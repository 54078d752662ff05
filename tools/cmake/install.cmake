# What `cmake --install` puts in place, and the packages that CPack makes of it.

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/kinrow)
install(TARGETS kinrow_engine EXPORT kinrow INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY engine/api/kinrow TYPE INCLUDE)
install(EXPORT kinrow NAMESPACE kinrow:: FILE kinrow-targets.cmake DESTINATION ${package_folder})
write_basic_package_version_file(kinrow-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES tools/cmake/kinrow-config.cmake ${PROJECT_BINARY_DIR}/kinrow-config-version.cmake
        DESTINATION ${package_folder})

if(TARGET kinrow_c)
  install(TARGETS kinrow_c EXPORT kinrow INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  file(RELATIVE_PATH headers_from_pc ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig
       ${CMAKE_INSTALL_FULL_INCLUDEDIR})
  configure_file(tools/cmake/kinrow.pc.in kinrow.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/kinrow.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
  if(KINROW_PROGRAM)
    # Building the program alone is enough to install.
    add_dependencies(kinrow kinrow_c)
  endif()
endif()

if(NOT KINROW_PROGRAM)
  return()
endif()

set(doc_folder ${CMAKE_INSTALL_DATADIR}/doc/kinrow)
install(TARGETS kinrow)
install(FILES ${PROJECT_BINARY_DIR}/pbrain-kinrow TYPE BIN)
install(FILES ${PROJECT_BINARY_DIR}/kinrow.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${PROJECT_BINARY_DIR}/kinrow.bash RENAME kinrow
        DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
install(FILES README.md DESTINATION ${doc_folder})
install(DIRECTORY docs DESTINATION ${doc_folder} PATTERN __pycache__ EXCLUDE)

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_NAME kinrow)
set(CPACK_PACKAGE_CONTACT "The Kinrow project")
set(CPACK_PACKAGE_DESCRIPTION
    "Plays, solves and analyses tic-tac-toe, m,n,k games, Connect Four, Gomoku,\nRenju and Caro, over UCI, UGI, Gomocup or the command line.")
set(CPACK_PACKAGE_FILE_NAME kinrow-${PROJECT_VERSION}-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
include(CPack)
