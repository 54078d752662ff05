kinrow_suite(protocol)

# What a client can see is tested as a client would: from another program, over pipes.
kinrow_python_tests(protocol)
