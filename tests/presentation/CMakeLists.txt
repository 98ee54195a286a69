if(NOT STEEPLE_BUILD_GAME)
    return()
endif()

steeple_add_mod(badge badge_mod.c)
set_target_properties(badge PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

steeple_add_tests(presentation)
target_compile_definitions(test_presentation PRIVATE BADGE_LIBRARY="$<TARGET_FILE:badge>")
target_link_libraries(test_presentation PRIVATE steeple_test_screens)
add_dependencies(test_presentation badge jump_arc quiet_mode)
