idemlab_module(USES core/search)
