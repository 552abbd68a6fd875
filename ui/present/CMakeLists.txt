idemlab_module(USES core/compare ui/workbench)
