idemlab_test(core_database nlohmann_json::nlohmann_json)

add_test(NAME recorded_schedules COMMAND test_core_database RecordedSchedulesTest)
set_tests_properties(recorded_schedules PROPERTIES
    LABELS core SKIP_REGULAR_EXPRESSION "SKIP  " ENVIRONMENT "IDEMLAB_SOURCE_DIR=${PROJECT_SOURCE_DIR}")
