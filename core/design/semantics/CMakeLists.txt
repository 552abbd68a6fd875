idemlab_module(USES core/design/syntax PRIVATE Qt6::Core)
