idemlab_test()
add_dependencies(test_programs_cli idemlab)
