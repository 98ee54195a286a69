if(NOT STEEPLE_BUILD_GAME)
    return()
endif()

steeple_add_tests(game)
target_link_libraries(test_game PRIVATE nlohmann_json::nlohmann_json steeple_picture_files steeple::stb)
add_dependencies(test_game steeple)
