idemlab_module(USES core/export/json ui/editor ui/staging)
