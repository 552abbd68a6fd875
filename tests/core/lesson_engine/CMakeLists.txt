idemlab_test(core_course_workbook core_course_pack Qt6::Sql)
