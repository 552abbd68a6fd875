idemlab_module(USES core/export/json core/export/writers)
