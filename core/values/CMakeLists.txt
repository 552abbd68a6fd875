idemlab_module(PUBLIC fmt::fmt tl::expected PRIVATE Qt6::Core Boost::headers nlohmann_json::nlohmann_json)
