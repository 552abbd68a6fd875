idemlab_test(core_payments)
