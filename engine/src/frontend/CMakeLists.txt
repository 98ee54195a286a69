include(${PROJECT_SOURCE_DIR}/cmake/steeple_frontend_dependencies.cmake)

file(GLOB_RECURSE frontend_sources CONFIGURE_DEPENDS *.cpp)
list(FILTER frontend_sources EXCLUDE REGEX ${other_systems_sources})
if(WIN32)
    list(FILTER frontend_sources EXCLUDE REGEX "/frontend/sound/[a-z_]+\\.cpp$")
    list(APPEND frontend_sources sound/silence_windows.cpp)
endif()
add_library(steeple_frontend STATIC ${frontend_sources})
add_library(steeple::frontend ALIAS steeple_frontend)
target_include_directories(steeple_frontend PRIVATE ..)
target_link_libraries(steeple_frontend
    PUBLIC steeple::engine
    PRIVATE sfml-graphics PkgConfig::frontend_libraries OpenGL::GL PkgConfig::stb fmt::fmt)
if(NOT WIN32)
    target_link_libraries(steeple_frontend PRIVATE sfml-audio)
endif()
