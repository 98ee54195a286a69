steeple_add_tests(level)
target_link_libraries(test_level PRIVATE PkgConfig::stb)
