steeple_add_tests(mod_data)
target_sources(test_mod_data PRIVATE shop_mod.c)
add_dependencies(test_mod_data dash)
