include(${PROJECT_SOURCE_DIR}/cmake/steeple_frontend_dependencies.cmake)

file(GLOB_RECURSE frontend_sources CONFIGURE_DEPENDS *.cpp)
add_library(steeple_frontend STATIC ${frontend_sources})
add_library(steeple::frontend ALIAS steeple_frontend)
target_include_directories(steeple_frontend PRIVATE ..)
target_link_libraries(steeple_frontend
    PUBLIC steeple::engine
    PRIVATE sfml-graphics sfml-audio PkgConfig::frontend_libraries OpenGL::GL PkgConfig::stb fmt::fmt)
