steeple_add_tests(mod_data SOURCES shop_mod.c)
add_dependencies(test_mod_data dash)
