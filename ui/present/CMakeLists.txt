idemlab_module(USES ui/workbench)
