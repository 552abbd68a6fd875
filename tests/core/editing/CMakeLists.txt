idemlab_test(core_editing)
