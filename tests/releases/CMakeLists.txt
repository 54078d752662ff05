# They replay old releases with the helpers of the suites that test today's.
kinrow_python_tests(releases PYTHONPATH=../project:../protocol:../web)
