if(NOT STEEPLE_BUILD_GAME)
    return()
endif()

steeple_add_tests(scene)
target_include_directories(test_scene PRIVATE ${PROJECT_SOURCE_DIR}/engine/src)
target_link_libraries(test_scene PRIVATE steeple::frontend)

add_executable(scene_benchmark scene_benchmark.cpp)
target_include_directories(scene_benchmark PRIVATE ${PROJECT_SOURCE_DIR}/engine/src)
target_link_libraries(scene_benchmark PRIVATE steeple::frontend fmt::fmt)
set_target_properties(scene_benchmark PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
