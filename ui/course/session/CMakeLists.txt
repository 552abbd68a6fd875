idemlab_module(USES ui/document core/course/workbook core/course/pack)
