idemlab_module(USES core/trace PRIVATE Qt6::Core)
idemlab_embed(core_sim lessons)
