idemlab_module(USES core/values PUBLIC Qt6::Test)
