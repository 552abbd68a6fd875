idemlab_module(USES core/sim core/payments/api)
