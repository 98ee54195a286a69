if(NOT STEEPLE_BUILD_GAME)
    return()
endif()

steeple_add_tests(cast)
target_include_directories(test_cast PRIVATE ${PROJECT_SOURCE_DIR}/game)
target_link_libraries(test_cast PRIVATE steeple_cast)
target_compile_definitions(test_cast PRIVATE QUIET_MODE_LIBRARY="$<TARGET_FILE:quiet_mode>")
add_dependencies(test_cast steeple quiet_mode)
