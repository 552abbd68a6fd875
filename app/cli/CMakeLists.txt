add_subdirectory(framework)

add_executable(idemlab)
idemlab_folder_sources(idemlab)
target_link_libraries(idemlab PRIVATE
    Qt6::Core
    app_cli_framework
    core_compare
    core_search
    core_course_grading
    core_course_pack
    core_export_formats
    core_export_json
    core_php
    core_server
    core_server_verify
)
