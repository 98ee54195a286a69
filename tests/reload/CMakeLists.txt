if(NOT STEEPLE_BUILD_GAME)
    return()
endif()

steeple_add_tests(reload)
set_tests_properties(reload PROPERTIES ENVIRONMENT
    "LSAN_OPTIONS=print_suppressions=0:suppressions='${PROJECT_SOURCE_DIR}/tests/sanitizers/wreck_leaks.supp'")
target_sources(test_reload PRIVATE workshop.cpp ../mods/mod_folder.cpp)
set_property(SOURCE ../mods/mod_folder.cpp PROPERTY COMPILE_DEFINITIONS C_COMPILER="${CMAKE_C_COMPILER}")
add_dependencies(test_reload steeple)

# Each of these sources is two mods, or two builds of one.
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/libraries)
foreach(source purse anchors)
    foreach(variant 1 2)
        steeple_add_mod(${source}_${variant} libraries/${source}.cpp)
        target_compile_definitions(${source}_${variant} PRIVATE VARIANT=${variant})
        target_compile_options(${source}_${variant} PRIVATE -O0)
        add_dependencies(test_reload ${source}_${variant})
    endforeach()
endforeach()
