if(NOT STEEPLE_BUILD_GAME)
    return()
endif()

set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/libraries)
steeple_add_mod(probe libraries/probe.c)
steeple_add_test_mod(throws_in_entry libraries/throws_in_entry.cpp)
steeple_add_test_mod(throws_in_play libraries/throws_in_play.cpp)

steeple_add_tests(mods SOURCES mod_folder.cpp)
target_include_directories(test_mods PRIVATE ${PROJECT_SOURCE_DIR}/mods)
target_link_libraries(test_mods PRIVATE nlohmann_json::nlohmann_json)
target_compile_definitions(test_mods PRIVATE
    C_COMPILER="${CMAKE_C_COMPILER}" CXX_COMPILER="${CMAKE_CXX_COMPILER}"
    CMAKE_PROGRAM="${CMAKE_COMMAND}" CMAKE_GENERATOR="${CMAKE_GENERATOR}")
add_dependencies(test_mods steeple probe throws_in_entry throws_in_play)
