find_package(Threads REQUIRED)
idemlab_module(USES core/values PRIVATE Boost::headers Threads::Threads)
