idemlab_module(USES core/values PRIVATE Qt6::Core)
