if(NOT STEEPLE_BUILD_GAME)
    return()
endif()

find_package(nlohmann_json REQUIRED)

steeple_add_tests(tower)
target_link_libraries(test_tower PRIVATE nlohmann_json::nlohmann_json)
add_dependencies(test_tower steeple)
