idemlab_module(USES ui/timeline)
