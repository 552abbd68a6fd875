idemlab_module(USES core/course/exercise)
