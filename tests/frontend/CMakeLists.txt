if(NOT STEEPLE_BUILD_GAME)
    return()
endif()

find_package(SFML 2.5 REQUIRED COMPONENTS window)
steeple_add_tests(frontend)
# When Mesa's driver is unloaded, what its globals hold looks leaked, by code with no name left to suppress.
find_file(mesa_driver dri/swrast_dri.so PATHS /usr/lib/${CMAKE_LIBRARY_ARCHITECTURE} /usr/lib64)
if(mesa_driver AND CMAKE_CXX_FLAGS MATCHES -fsanitize=address)
    set_tests_properties(frontend PROPERTIES
        ENVIRONMENT "LD_PRELOAD=${mesa_driver};ASAN_OPTIONS=verify_asan_link_order=0")
endif()
target_sources(test_frontend PRIVATE at_the_shell.cpp desktop.cpp pictures.cpp reading.cpp)
target_include_directories(test_frontend PRIVATE ${PROJECT_SOURCE_DIR}/engine/src)
target_link_libraries(test_frontend PRIVATE steeple::frontend sfml-window PkgConfig::frontend_libraries PkgConfig::stb)
add_dependencies(test_frontend steeple dash quiet_mode)
