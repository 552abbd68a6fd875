idemlab_module(USES core/values PRIVATE Boost::headers)
