idemlab_module(USES core/payments PRIVATE Qt6::Core)
