idemlab_module(USES core/export/json core/store core/server/net PRIVATE Qt6::Core)
