cmake_minimum_required(VERSION 3.22)
project(@ID@ C CXX)
if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

include(local.cmake OPTIONAL)
if(EXISTS "${STEEPLE}/engine")
    add_subdirectory("${STEEPLE}" steeple EXCLUDE_FROM_ALL)
else()
    find_package(steeple REQUIRED COMPONENTS game HINTS "${STEEPLE}/../..")
endif()

steeple_add_game(game game.cpp)
set_target_properties(game PROPERTIES OUTPUT_NAME @ID@)
add_custom_target(zip DEPENDS game_zip)

enable_testing()
add_test(NAME first_level
    COMMAND game verify first --no-mods --data test_data --inputs "${PROJECT_SOURCE_DIR}/test/first.tas")
set_tests_properties(first_level PROPERTIES PASS_REGULAR_EXPRESSION "It wins")
