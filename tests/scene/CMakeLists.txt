if(NOT STEEPLE_BUILD_GAME)
    return()
endif()

steeple_add_tests(scene)
target_include_directories(test_scene PRIVATE ${steeple_private_headers})
target_link_libraries(test_scene PRIVATE steeple::frontend)

steeple_add_benchmark(scene_benchmark scene_benchmark.cpp)
target_link_libraries(scene_benchmark PRIVATE steeple::frontend)
