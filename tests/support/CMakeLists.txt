idemlab_module(USES core/values PUBLIC Qt6::Test)
add_subdirectory(server)
add_subdirectory(fuzzing)
