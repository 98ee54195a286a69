if(NOT STEEPLE_BUILD_GAME)
    return()
endif()

steeple_add_tests(frontend)
target_sources(test_frontend PRIVATE desktop.cpp pictures.cpp)
target_include_directories(test_frontend PRIVATE ${PROJECT_SOURCE_DIR}/engine/src)
target_link_libraries(test_frontend PRIVATE steeple::frontend PkgConfig::frontend_libraries PkgConfig::stb)
add_dependencies(test_frontend steeple)
