add_subdirectory(syntax)
add_subdirectory(semantics)
add_subdirectory(library)
idemlab_module(USES core/design/library core/payments PRIVATE Boost::headers)
