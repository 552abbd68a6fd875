idemlab_test(core_sim)
