idemlab_module(USES ui/panels)
