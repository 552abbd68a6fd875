idemlab_module(USES core/editing ui/theme)
