add_executable(idemlab-gui WIN32)
idemlab_folder_sources(idemlab-gui)
target_compile_definitions(idemlab-gui PRIVATE IDEMLAB_VERSION="${PROJECT_VERSION}")
target_link_libraries(idemlab-gui PRIVATE ui_assembly)

# Only this program can paint PNG and PDF, so it has the export command too.
target_sources(idemlab-gui PRIVATE ../cli/chosen_run.cpp ../cli/export_run.cpp)
target_link_libraries(idemlab-gui PRIVATE app_cli_framework)
