idemlab_module(USES core/values PRIVATE CLI11::CLI11 Qt6::Core)
target_compile_definitions(app_cli_framework PRIVATE IDEMLAB_VERSION="${PROJECT_VERSION}")
