idemlab_module(USES ui/document)
