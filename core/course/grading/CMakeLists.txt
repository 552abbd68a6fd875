idemlab_module(USES core/course/exercise core/export/formats PRIVATE Qt6::Core)
