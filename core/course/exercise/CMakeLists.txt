idemlab_module(USES core/course/archive core/search)
