steeple_add_benchmark(props_benchmark props_benchmark.cpp)

if(NOT STEEPLE_BUILD_GAME)
    return()
endif()

steeple_add_mod(juggler juggler_mod.c)
set_target_properties(juggler PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

steeple_add_tests(props)
target_include_directories(test_props PRIVATE ${steeple_private_headers})
target_compile_definitions(test_props PRIVATE JUGGLER_LIBRARY="$<TARGET_FILE:juggler>")
target_link_libraries(test_props PRIVATE steeple::frontend)
add_dependencies(test_props juggler steeple)
