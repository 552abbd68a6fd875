idemlab_module(USES core/course/lesson)
