add_executable(bench_grading)
idemlab_folder_sources(bench_grading)
target_link_libraries(bench_grading PRIVATE core_course_grading)
target_compile_definitions(bench_grading PRIVATE SAMPLE_DESIGNS="${PROJECT_SOURCE_DIR}/tests/fixtures/exercise")
