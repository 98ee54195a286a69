steeple_add_tests(mod_data)
