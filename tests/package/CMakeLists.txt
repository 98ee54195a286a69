if(NOT STEEPLE_BUILD_GAME OR NOT PROJECT_IS_TOP_LEVEL)
    return()
endif()

steeple_add_tests(package)
target_compile_definitions(test_package PRIVATE
    CMAKE_PROGRAM="${CMAKE_COMMAND}" CTEST_PROGRAM="${CMAKE_CTEST_COMMAND}"
    CXX_COMPILER="${CMAKE_CXX_COMPILER}" CXX_FLAGS="${CMAKE_CXX_FLAGS}" PREFIX_PATH="${CMAKE_PREFIX_PATH}")
add_dependencies(test_package steeple)
