kinrow_suite(proofs)
