if(STEEPLE_BUILD_GAME)
    steeple_add_tests(samples)
    add_dependencies(test_samples steeple_sample_mods)
endif()
