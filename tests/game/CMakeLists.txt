if(NOT STEEPLE_BUILD_GAME)
    return()
endif()

find_package(nlohmann_json REQUIRED)

steeple_add_tests(game)
target_link_libraries(test_game PRIVATE nlohmann_json::nlohmann_json steeple_picture_files PkgConfig::stb)
add_dependencies(test_game steeple)
