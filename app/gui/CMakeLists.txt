add_executable(idemlab-gui WIN32)
idemlab_folder_sources(idemlab-gui)
target_compile_definitions(idemlab-gui PRIVATE IDEMLAB_VERSION="${PROJECT_VERSION}")
target_link_libraries(idemlab-gui PRIVATE ui_assembly)
