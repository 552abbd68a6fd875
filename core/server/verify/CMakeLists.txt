idemlab_module(USES core/payments/api core/server/client PRIVATE Qt6::Core)
