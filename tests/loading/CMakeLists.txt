if(NOT STEEPLE_BUILD_GAME)
    return()
endif()

steeple_add_tests(loading)
target_link_libraries(test_loading PRIVATE PkgConfig::libzip)
add_dependencies(test_loading probe)
