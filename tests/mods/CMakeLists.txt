if(NOT STEEPLE_BUILD_GAME)
    return()
endif()

find_package(nlohmann_json REQUIRED)

set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/libraries)
steeple_add_mod(probe libraries/probe.c)
steeple_add_mod(throws_in_entry libraries/throws_in_entry.cpp)
steeple_add_mod(throws_in_play libraries/throws_in_play.cpp)

steeple_add_tests(mods)
target_sources(test_mods PRIVATE mod_folder.cpp)
target_include_directories(test_mods PRIVATE ${PROJECT_SOURCE_DIR}/mods)
target_link_libraries(test_mods PRIVATE nlohmann_json::nlohmann_json)
set_property(SOURCE mod_folder.cpp dropped_mod_test.cpp PROPERTY COMPILE_DEFINITIONS
    C_COMPILER="${CMAKE_C_COMPILER}" CXX_COMPILER="${CMAKE_CXX_COMPILER}"
    CMAKE_PROGRAM="${CMAKE_COMMAND}" CMAKE_GENERATOR="${CMAKE_GENERATOR}")
add_dependencies(test_mods steeple probe throws_in_entry throws_in_play)
