idemlab_module(USES core/course/judging PRIVATE Qt6::Core)
