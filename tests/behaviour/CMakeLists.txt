steeple_add_tests(behaviour)
target_sources(test_behaviour PRIVATE bench.cpp bell_mod.c chaos.cpp log.cpp)
