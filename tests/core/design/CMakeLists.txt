idemlab_test(core_design)
