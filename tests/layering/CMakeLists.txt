steeple_add_tests(layering)
