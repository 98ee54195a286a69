cmake_minimum_required(VERSION 3.22)
project(steeple VERSION 0.1.0 LANGUAGES C CXX)

option(STEEPLE_BUILD_GAME "Build the front end, the game and the sample mods" ON)
option(STEEPLE_BUILD_TESTS "Build the tests, examples and benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(STEEPLE_WERROR "Treat compiler warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL)
    if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
        set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
    endif()
    set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
    set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
string(REPLACE -O3 -O2 CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")

add_compile_options(-Wall -Wextra $<$<BOOL:${STEEPLE_WERROR}>:-Werror>)

add_subdirectory(engine)
include(cmake/steeple_add_mod.cmake)
if(STEEPLE_BUILD_GAME)
    add_subdirectory(mods)
    add_subdirectory(game)
endif()

# Reading these takes half of the time that a small source file takes to compile.
foreach(target steeple_engine steeple_frontend)
    if(TARGET ${target})
        target_precompile_headers(${target} PRIVATE
            <steeple/world.hpp> <fmt/core.h> <chrono> <cmath> <deque> <set> <unordered_map>)
    endif()
endforeach()

if(STEEPLE_BUILD_TESTS)
    enable_testing()
    add_subdirectory(tests)
    add_subdirectory(examples)
endif()
if(PROJECT_IS_TOP_LEVEL)
    include(cmake/packaging.cmake)
endif()
