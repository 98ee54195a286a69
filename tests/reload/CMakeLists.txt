if(NOT STEEPLE_BUILD_GAME)
    return()
endif()

steeple_add_tests(reload SOURCES workshop.cpp ENVIRONMENT
    "LSAN_OPTIONS=print_suppressions=0:suppressions='${PROJECT_SOURCE_DIR}/tests/sanitizers/wreck_leaks.supp'")
add_dependencies(test_reload steeple)

set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/libraries)
steeple_add_mod(faulty libraries/faulty.cpp)
add_dependencies(test_reload faulty)
# Each of these sources is two mods, or two builds of one.
foreach(source purse anchors)
    foreach(variant 1 2)
        steeple_add_test_mod(${source}_${variant} libraries/${source}.cpp)
        target_compile_definitions(${source}_${variant} PRIVATE VARIANT=${variant})
        add_dependencies(test_reload ${source}_${variant})
    endforeach()
endforeach()
