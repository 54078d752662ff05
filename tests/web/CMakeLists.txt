kinrow_python_tests(web)

# A browser shows a sanitizer nothing that the server's own tests do not.
if(NOT KINROW_SANITIZE)
  foreach(browser chromium firefox)
    add_test(NAME web.page_in_${browser} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run.sh ${browser})
    set_tests_properties(web.page_in_${browser} PROPERTIES TIMEOUT 900 SKIP_RETURN_CODE 77
      ENVIRONMENT KINROW_BUILD=${PROJECT_BINARY_DIR})
  endforeach()
endif()
