idemlab_module(USES core/export/layout PRIVATE Qt6::Core)
idemlab_embed(core_export_writers resources/replay)
target_compile_definitions(core_export_writers PRIVATE IDEMLAB_VERSION="${PROJECT_VERSION}")
