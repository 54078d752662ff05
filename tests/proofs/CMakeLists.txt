kinrow_suite(proofs)
kinrow_python_tests(proofs)
