if(NOT STEEPLE_BUILD_GAME)
    return()
endif()

steeple_add_tests(loading)
target_sources(test_loading PRIVATE ../mods/mod_folder.cpp)
target_link_libraries(test_loading PRIVATE PkgConfig::libzip)
set_property(SOURCE ../mods/mod_folder.cpp PROPERTY COMPILE_DEFINITIONS C_COMPILER="${CMAKE_C_COMPILER}")
add_dependencies(test_loading probe)
