find_package(Qt6 REQUIRED COMPONENTS Network)
idemlab_test(tests_support_server core_server_verify Qt6::Network)
