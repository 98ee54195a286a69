steeple_add_tests(world)
