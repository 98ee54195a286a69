steeple_add_tests(behaviour SOURCES bench.cpp bell_mod.c chaos.cpp log.cpp)
