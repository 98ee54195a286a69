steeple_add_tests(body)
