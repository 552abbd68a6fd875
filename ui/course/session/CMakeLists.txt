idemlab_module(USES ui/exercise core/course/workbook core/course/pack)
