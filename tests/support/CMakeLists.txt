# What the tests and the benchmarks are compiled with.
add_library(steeple_test_settings INTERFACE)
target_include_directories(steeple_test_settings INTERFACE .. ${steeple_private_headers} ${PROJECT_SOURCE_DIR}/game)
target_link_libraries(steeple_test_settings INTERFACE
    steeple::frontend steeple::stb Catch2::Catch2 fmt::fmt nlohmann_json::nlohmann_json rapidcheck ZLIB::ZLIB
    PkgConfig::frontend_libraries PkgConfig::libzip PkgConfig::xnb_libraries PkgConfig::x11_for_tests)
if(Catch2_VERSION VERSION_GREATER_EQUAL 3)
    target_include_directories(steeple_test_settings INTERFACE catch2_v3)
endif()
target_compile_definitions(steeple_test_settings INTERFACE
    SLOWDOWN=${slowdown} STEEPLE_SOURCE_DIR="${PROJECT_SOURCE_DIR}" STEEPLE_BINARY_DIR="${PROJECT_BINARY_DIR}"
    C_COMPILER="${CMAKE_C_COMPILER}" CXX_COMPILER="${CMAKE_CXX_COMPILER}" CXX_FLAGS="${CMAKE_CXX_FLAGS}"
    CMAKE_PROGRAM="${CMAKE_COMMAND}" CTEST_PROGRAM="${CMAKE_CTEST_COMMAND}" CMAKE_GENERATOR="${CMAKE_GENERATOR}"
    PREFIX_PATH="${CMAKE_PREFIX_PATH}")

# Mods in real libraries.
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/libraries)
set(CMAKE_CXX_COMPILER_LAUNCHER "") # ccache would read the whole precompiled header for each
add_custom_target(test_libraries)
function(steeple_add_test_mod name source)
    steeple_add_mod(${name} libraries/${source})
    if(source MATCHES "\\.cpp$")
        target_precompile_headers(${name} REUSE_FROM example_glide)
    endif()
    add_dependencies(test_libraries ${name})
endfunction()

foreach(source badge.c juggler.c probe.c crashes_in_air.cpp faulty.cpp hoarder.cpp loose_pad.cpp numbered.cpp pad_hand.cpp
        silent_jump.cpp throws_in_entry.cpp throws_in_play.cpp)
    get_filename_component(name ${source} NAME_WE)
    steeple_add_test_mod(${name} ${source})
endforeach()
foreach(mod loose_pad pad_hand)
    target_include_directories(${mod} PRIVATE .. ${steeple_private_headers})
    target_link_libraries(${mod} PRIVATE PkgConfig::frontend_libraries)
endforeach()
set_target_properties(hoarder PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/hoarder)
# Each of these sources is two mods, or two builds of one.
foreach(source purse anchors)
    foreach(variant 1 2)
        steeple_add_test_mod(${source}_${variant} ${source}.cpp)
        target_compile_definitions(${source}_${variant} PRIVATE VARIANT=${variant})
    endforeach()
endforeach()
