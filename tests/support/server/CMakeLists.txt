idemlab_module(USES core/server core/server/client tests/support)
