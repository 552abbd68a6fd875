idemlab_module(USES core/design/semantics PRIVATE Qt6::Core Boost::headers)
