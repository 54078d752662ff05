kinrow_suite(io)
