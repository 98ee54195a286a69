cmake_minimum_required(VERSION 3.22)
project(steeple VERSION 0.2.0 LANGUAGES C CXX)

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
# g++ would spend a tenth of its time on collecting garbage, to save a sixth of its memory.
add_compile_options($<$<COMPILE_LANG_AND_ID:CXX,GNU>:--param=ggc-min-heapsize=1048576>)

# A source named *_posix.cpp or *_windows.cpp is for that system alone.
if(WIN32)
    set(other_systems_sources "_posix\\.cpp$")
else()
    set(other_systems_sources "_windows\\.cpp$")
endif()

# Named one by one, because players drop their own mods' folders in mods/ too.
set(steeple_samples
    community_blocks/community_blocks.cpp
    conveyor/conveyor.c
    dash/dash.cpp
    double_jump/double_jump.cpp
    jump_arc/jump_arc.cpp
    jump_king/jk_expansion_blocks.cpp
    jump_king/jk_items.cpp
    jump_king/jk_switch_blocks.cpp
    livesplit/livesplit.cpp
    mouse_control/mouse_control.cpp
    moving_platforms/moving_platforms.cpp
    quiet_mode/quiet_mode.cpp
    rumble/rumble.cpp
    switch_blocks/switch_blocks.cpp
    upside_down/upside_down.cpp
    wall_jump/wall_jump.cpp)

include(cmake/unity.cmake)
include(cmake/steeple_add_mod.cmake)
include(cmake/steeple_add_game.cmake)
add_subdirectory(engine)
if(STEEPLE_BUILD_GAME)
    add_subdirectory(mods)
    add_subdirectory(game)
endif()

if(STEEPLE_BUILD_TESTS)
    enable_testing()
    include(cmake/quick_build.cmake)
    add_subdirectory(examples)
    if(STEEPLE_BUILD_GAME) # most of them run it
        add_subdirectory(tests)
    endif()
endif()
include(cmake/manual.cmake)
if(PROJECT_IS_TOP_LEVEL AND WIN32 AND STEEPLE_BUILD_GAME)
    include(cmake/windows/packaging.cmake)
elseif(PROJECT_IS_TOP_LEVEL)
    include(cmake/packaging.cmake)
endif()
