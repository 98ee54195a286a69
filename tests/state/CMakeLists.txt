steeple_add_tests(state)
