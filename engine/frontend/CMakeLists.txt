include(${PROJECT_SOURCE_DIR}/cmake/steeple_frontend_dependencies.cmake)

file(GLOB_RECURSE frontend_sources CONFIGURE_DEPENDS *.cpp)
list(FILTER frontend_sources EXCLUDE REGEX ${other_systems_sources})
add_library(steeple_frontend STATIC ${frontend_sources})
add_library(steeple::frontend ALIAS steeple_frontend)
target_include_directories(steeple_frontend PRIVATE ${steeple_private_headers})
target_link_libraries(steeple_frontend
    PUBLIC steeple::engine
    PRIVATE ${steeple_sfml} steeple::imgui PkgConfig::frontend_libraries OpenGL::GL fmt::fmt
            nlohmann_json::nlohmann_json)
steeple_unity(steeple_frontend
    parsers "asset_file|font|outline|/scenery|sprite|menu_ornaments|theme|loop_book|/synth" # as for the engine
    pictures "^(draw|stock/look)/"
    rest ".")
