kinrow_suite(commands)
