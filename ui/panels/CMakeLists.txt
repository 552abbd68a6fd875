idemlab_module(USES ui/document PRIVATE Qt6::Charts)
