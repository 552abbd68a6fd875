idemlab_module(USES tests/support ui/assembly)
