idemlab_module(USES core/design core/database)
