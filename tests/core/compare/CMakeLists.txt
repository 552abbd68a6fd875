idemlab_test(core_compare)
