find_package(Catch2 REQUIRED)
find_package(fmt REQUIRED)
find_package(rapidcheck REQUIRED)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(steeple_test_support STATIC ${support_sources})
target_include_directories(steeple_test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(steeple_test_support PUBLIC steeple::engine Catch2::Catch2 fmt::fmt rapidcheck)
if(Catch2_VERSION VERSION_GREATER_EQUAL 3)
    target_include_directories(steeple_test_support PUBLIC support/catch2_v3)
endif()
# Optimising the tests would double the time they take to compile, and the engine does their work.
target_compile_options(steeple_test_support PUBLIC -O0)
target_precompile_headers(steeple_test_support PRIVATE <steeple/steeple.hpp> <catch2/catch.hpp>)
set_source_files_properties(support/paths.cpp PROPERTIES COMPILE_DEFINITIONS
    "STEEPLE_SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\";STEEPLE_BINARY_DIR=\"${PROJECT_BINARY_DIR}\"")

if(CMAKE_CXX_FLAGS MATCHES -fsanitize)
    set(all_sanitized ON)
    set(slowdown 10)
else()
    set(slowdown 1)
endif()
math(EXPR suite_seconds "600 * ${slowdown}")
set_source_files_properties(support/process.cpp PROPERTIES COMPILE_DEFINITIONS SLOWDOWN=${slowdown})

# Makes the program test_<name> from the *_test.cpp files of the calling folder.
function(steeple_add_tests name)
    file(GLOB sources CONFIGURE_DEPENDS *_test.cpp)
    add_executable(test_${name} ${sources})
    target_link_libraries(test_${name} PRIVATE steeple_test_support Catch2::Catch2WithMain)
    target_precompile_headers(test_${name} REUSE_FROM steeple_test_support)
    file(GLOB c_sources *.c)
    set_source_files_properties(${c_sources} PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
    set_target_properties(test_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
    add_test(NAME ${name} COMMAND test_${name})
    set_tests_properties(${name} PROPERTIES TIMEOUT ${suite_seconds})
endfunction()

function(steeple_allow_leaks name suppressions)
    set_property(TEST ${name} APPEND PROPERTY ENVIRONMENT
        "LSAN_OPTIONS=print_suppressions=0:suppressions='${PROJECT_SOURCE_DIR}/tests/sanitizers/${suppressions}'")
endfunction()

file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(suite ${suites})
    get_filename_component(folder ${suite} DIRECTORY)
    add_subdirectory(${folder})
endforeach()
