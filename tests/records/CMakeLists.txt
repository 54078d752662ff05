kinrow_suite(records)
