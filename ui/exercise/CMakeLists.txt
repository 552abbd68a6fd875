idemlab_module(USES core/course/exercise core/course/judging ui/document)
