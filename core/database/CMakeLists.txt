idemlab_module(USES core/values)
