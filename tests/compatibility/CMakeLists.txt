if(NOT STEEPLE_BUILD_GAME)
    return()
endif()

steeple_add_tests(compatibility)
target_compile_definitions(test_compatibility PRIVATE C_COMPILER="${CMAKE_C_COMPILER}")
add_dependencies(test_compatibility steeple)
