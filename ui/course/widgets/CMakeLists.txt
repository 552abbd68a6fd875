idemlab_module(USES ui/course/session)
