find_package(Catch2 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(rapidcheck REQUIRED)
steeple_find_stb() # a second opinion on pictures

# Optimising the tests would double the time they take to compile, and the engine does their work.
add_compile_options(-O0)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(steeple_test_support STATIC ${support_sources})
target_include_directories(steeple_test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(steeple_test_support PUBLIC steeple::engine Catch2::Catch2 fmt::fmt rapidcheck)
if(Catch2_VERSION VERSION_GREATER_EQUAL 3)
    target_include_directories(steeple_test_support PUBLIC support/catch2_v3)
else()
    set(fail_without_tests --warn NoTests)
endif()
target_precompile_headers(steeple_test_support PRIVATE <steeple/steeple.hpp> <catch2/catch.hpp> <fmt/format.h> <thread>)
# SDL's flags have this, and the precompiled header serves only sources with the same macros.
target_compile_definitions(steeple_test_support PUBLIC _REENTRANT)
steeple_unity(steeple_test_support all ".")

if(CMAKE_CXX_FLAGS MATCHES -fsanitize)
    set(all_sanitized ON)
    set(slowdown 10)
else()
    set(slowdown 1)
endif()
math(EXPR test_seconds "600 * ${slowdown}")
set_property(SOURCE support/paths.cpp support/process.cpp PROPERTY COMPILE_DEFINITIONS
    SLOWDOWN=${slowdown} STEEPLE_SOURCE_DIR="${PROJECT_SOURCE_DIR}" STEEPLE_BINARY_DIR="${PROJECT_BINARY_DIR}")

# The linker keeps the first copy of each template that it meets, so the engine's optimised ones must come first.
add_executable(steeple_tests $<TARGET_OBJECTS:steeple_engine> $<TARGET_OBJECTS:steeple_rules>)
target_link_libraries(steeple_tests PRIVATE Catch2::Catch2WithMain)

# steeple_add_tests(<suite> [PROGRAM <target>] [SOURCES <helper>...] [ENVIRONMENT <setting>...])
# Makes the target test_<suite> of the calling folder's *_test.cpp files. It is part of the program steeple_tests, or
# of another if it changes something for a whole process. Each file is a test for CTest, <suite>/<file>, which chooses
# its cases by the file's name. So no two files may share one.
function(steeple_add_tests suite)
    cmake_parse_arguments(PARSE_ARGV 1 given "" PROGRAM "SOURCES;ENVIRONMENT")
    set(program steeple_tests)
    if(given_PROGRAM)
        set(program ${given_PROGRAM})
        target_link_libraries(${program} PRIVATE Catch2::Catch2WithMain)
    endif()
    file(GLOB files CONFIGURE_DEPENDS *_test.cpp)
    add_library(test_${suite} OBJECT ${given_SOURCES} ${files})
    target_link_libraries(${program} PRIVATE test_${suite})
    target_link_libraries(test_${suite} PRIVATE steeple_test_support)
    target_precompile_headers(test_${suite} REUSE_FROM steeple_test_support)
    file(GLOB c_sources *.c)
    set_source_files_properties(${c_sources} PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
    steeple_unity(test_${suite} all "^[a-z_]+\\.cpp$")

    foreach(file ${files})
        get_filename_component(name ${file} NAME_WE)
        string(REGEX REPLACE "_test$" "" test ${suite}/${name})
        add_test(NAME ${test} COMMAND ${program} --filenames-as-tags "[#${name}]" --rng-seed 0 ${fail_without_tests})
        set_tests_properties(${test} PROPERTIES TIMEOUT ${test_seconds} ENVIRONMENT "${given_ENVIRONMENT}")
    endforeach()
endfunction()

# steeple_add_test_mod(<name> <source>) is steeple_add_mod for a C++ mod of the tests, which share a precompiled header.
file(CONFIGURE OUTPUT empty.cpp CONTENT "")
steeple_add_mod(test_mods_header ${CMAKE_CURRENT_BINARY_DIR}/empty.cpp)
target_precompile_headers(test_mods_header PRIVATE <steeple/mod.hpp>)
set_target_properties(test_mods_header PROPERTIES DEFINE_SYMBOL "")
function(steeple_add_test_mod name source)
    steeple_add_mod(${name} ${source})
    target_precompile_headers(${name} REUSE_FROM test_mods_header)
endfunction()

# What no test needs, and so is built on demand: .ci/run builds both.
add_custom_target(benchmarks)
add_custom_target(headers)

# steeple_add_benchmark(<name> <source>...) makes a program for scripts/bench.
function(steeple_add_benchmark name)
    add_executable(${name} EXCLUDE_FROM_ALL ${ARGN})
    target_compile_options(${name} PRIVATE -O2)
    target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR}/tests ${steeple_private_headers})
    target_link_libraries(${name} PRIVATE steeple::engine fmt::fmt)
    add_dependencies(benchmarks ${name})
endfunction()

file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(suite ${suites})
    get_filename_component(folder ${suite} DIRECTORY)
    add_subdirectory(${folder})
endforeach()
