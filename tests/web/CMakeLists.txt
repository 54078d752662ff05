kinrow_python_tests(web)
set_tests_properties(web.page_test PROPERTIES SKIP_REGULAR_EXPRESSION "Chromium is not installed")
