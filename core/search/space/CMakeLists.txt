idemlab_module(USES core/sim PRIVATE Boost::headers)
# Graded tasks run searches in every build, so even a debug build optimises them.
target_compile_options(core_search_space PRIVATE $<$<AND:$<CONFIG:Debug>,$<NOT:$<CXX_COMPILER_ID:MSVC>>>:-O1>)
