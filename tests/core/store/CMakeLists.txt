idemlab_test(core_store)
