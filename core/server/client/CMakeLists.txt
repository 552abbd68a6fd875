find_package(OpenSSL REQUIRED)
idemlab_module(USES core/server/net PRIVATE Boost::headers OpenSSL::SSL)
