idemlab_module(
    PUBLIC fmt::fmt tl::expected
    PRIVATE Qt6::Core nlohmann_json::nlohmann_json tomlplusplus::tomlplusplus)
