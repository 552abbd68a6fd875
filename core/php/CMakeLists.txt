idemlab_module(USES core/design PRIVATE Qt6::Core)
idemlab_embed(core_php resources/php)
