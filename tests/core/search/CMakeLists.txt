idemlab_test(core_search)
