# Each example is one source file. Its test runs it and compares what it prints with the .txt file of its name.
foreach(name glide guard score sentry shooter turns)
    add_executable(example_${name} ${name}.cpp)
    target_link_libraries(example_${name} PRIVATE steeple::engine)
    if(name STREQUAL glide)
        target_precompile_headers(example_glide PRIVATE <steeple/steeple.hpp> <iostream>)
    else()
        target_precompile_headers(example_${name} REUSE_FROM example_glide)
    endif()
    set_target_properties(example_${name} PROPERTIES
        OUTPUT_NAME ${name} RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    add_test(NAME example_${name} WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
        COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:example_${name}> -DEXPECTED=${name}.txt -P check_output.cmake)
endforeach()

if(STEEPLE_BUILD_GAME)
    add_subdirectory(hop)
    add_subdirectory(pogo)
    target_precompile_headers(hop REUSE_FROM example_glide)
    target_precompile_headers(pogo REUSE_FROM example_glide)
    add_test(NAME example_pogo COMMAND pogo ${CMAKE_CURRENT_SOURCE_DIR}/pogo/route.tas)
    set_tests_properties(example_pogo PROPERTIES PASS_REGULAR_EXPRESSION "^won")
endif()
