if(NOT STEEPLE_BUILD_GAME)
    return()
endif()

steeple_add_test_mod(silent_jump silent_jump_mod.cpp)
set_target_properties(silent_jump PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

steeple_add_tests(sound SOURCES listening.cpp)
set_source_files_properties(listening.cpp PROPERTIES COMPILE_OPTIONS -O2 SKIP_PRECOMPILE_HEADERS ON)
target_compile_definitions(test_sound PRIVATE SILENT_JUMP_LIBRARY="$<TARGET_FILE:silent_jump>")
target_link_libraries(test_sound PRIVATE steeple_test_screens PkgConfig::frontend_libraries)
add_dependencies(test_sound steeple silent_jump)
