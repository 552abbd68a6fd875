idemlab_module(USES core/trace)
