idemlab_module(USES core/search ui/workbench)
