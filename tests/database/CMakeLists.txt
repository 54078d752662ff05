kinrow_suite(database)
kinrow_python_tests(database)
