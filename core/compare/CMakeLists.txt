idemlab_module(USES core/sim)
