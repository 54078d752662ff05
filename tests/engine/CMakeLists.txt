kinrow_suite(engine)
