idemlab_test(core_php Qt6::Core)
