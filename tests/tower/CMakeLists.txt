if(NOT STEEPLE_BUILD_GAME)
    return()
endif()

steeple_add_tests(tower)
target_include_directories(test_tower PRIVATE ${PROJECT_SOURCE_DIR}/game)
target_link_libraries(test_tower PRIVATE steeple_cast nlohmann_json::nlohmann_json)
add_dependencies(test_tower steeple)
