find_package(LibArchive REQUIRED)
idemlab_module(USES core/values PRIVATE LibArchive::LibArchive Qt6::Core)
