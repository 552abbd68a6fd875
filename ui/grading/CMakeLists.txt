idemlab_module(USES core/course/grading ui/exercise ui/workbench)
