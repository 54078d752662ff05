# What kinrow.exe needs beyond its sources.
enable_language(RC)
target_sources(kinrow PRIVATE ${CMAKE_CURRENT_LIST_DIR}/kinrow.rc)
target_include_directories(kinrow PRIVATE ${CMAKE_CURRENT_LIST_DIR})
# Those of libuv and libevent too.
target_link_libraries(kinrow_tools PRIVATE bcrypt iphlpapi psapi userenv ws2_32)
# No DLL but Windows's own, and as much stack for each thread as Linux gives.
target_link_options(kinrow PRIVATE -static -Wl,--stack,8388608)
