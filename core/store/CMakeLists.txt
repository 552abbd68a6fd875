idemlab_module(USES core/payments/api PRIVATE Qt6::Sql)
