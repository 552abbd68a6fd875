idemlab_test(core_values)
