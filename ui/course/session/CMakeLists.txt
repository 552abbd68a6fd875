idemlab_module(USES ui/exercise ui/staging core/course/workbook core/course/pack)
