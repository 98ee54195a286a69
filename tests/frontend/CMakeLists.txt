if(NOT STEEPLE_BUILD_GAME)
    return()
endif()

steeple_add_mod(loose_pad loose_pad_mod.cpp)
target_include_directories(loose_pad PRIVATE .. ${steeple_private_headers})
target_link_libraries(loose_pad PRIVATE PkgConfig::frontend_libraries)

# When Mesa's driver is unloaded, what its globals hold looks leaked, by code with no name left to suppress.
find_file(mesa_driver dri/swrast_dri.so PATHS /usr/lib/${CMAKE_LIBRARY_ARCHITECTURE} /usr/lib64)
if(mesa_driver AND CMAKE_CXX_FLAGS MATCHES -fsanitize=address)
    set(environment LD_PRELOAD=${mesa_driver} ASAN_OPTIONS=verify_asan_link_order=0)
endif()
steeple_add_tests(frontend SOURCES at_the_shell.cpp ENVIRONMENT ${environment})
target_compile_definitions(test_frontend PRIVATE LOOSE_PAD_LIBRARY="$<TARGET_FILE:loose_pad>")
target_link_libraries(test_frontend PRIVATE steeple_test_screens steeple::imgui PkgConfig::frontend_libraries)
add_dependencies(test_frontend steeple dash loose_pad quiet_mode)

# Other suites use these too. They go through every pixel, so optimising them pays.
pkg_check_modules(x11_for_tests REQUIRED IMPORTED_TARGET x11 xscrnsaver)
add_library(steeple_test_screens STATIC pictures.cpp reading.cpp desktop.cpp)
target_compile_options(steeple_test_screens PRIVATE -O1)
target_include_directories(steeple_test_screens PUBLIC .. ${steeple_private_headers})
target_link_libraries(steeple_test_screens
    PUBLIC steeple::frontend steeple::stb PRIVATE steeple_test_support PkgConfig::x11_for_tests)
steeple_unity(steeple_test_screens all ".")
