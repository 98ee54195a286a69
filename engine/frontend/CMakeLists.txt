include(${PROJECT_SOURCE_DIR}/cmake/steeple_frontend_dependencies.cmake)
find_package(CLI11 REQUIRED)

file(GLOB_RECURSE frontend_sources CONFIGURE_DEPENDS *.cpp)
list(FILTER frontend_sources EXCLUDE REGEX ${other_systems_sources})
add_library(steeple_game STATIC ${frontend_sources})
add_library(steeple::game ALIAS steeple_game)
target_include_directories(steeple_game PRIVATE ${steeple_private_headers})
target_link_libraries(steeple_game
    PUBLIC steeple::engine
    PRIVATE ${steeple_sfml} steeple::imgui PkgConfig::frontend_libraries OpenGL::GL fmt::fmt
            nlohmann_json::nlohmann_json PkgConfig::zlib $<BUILD_INTERFACE:CLI11::CLI11>)
set(STEEPLE_FONT_FOLDER /usr/share/fonts/X11/misc CACHE PATH "Where b10.pcf.gz and b12.pcf.gz of /efont/ are")
target_compile_definitions(steeple_game PRIVATE STEEPLE_FONT_FOLDER="${STEEPLE_FONT_FOLDER}")
steeple_unity(steeple_game
    parsers "asset_file|/font|loop_book|/synth" # as for the engine
    pictures "^(draw|scene|audio)/|map_pictures"
    commands "^(cli|editor)/"
    rest ".")
steeple_optimise(steeple_game -O1 parsers)
steeple_optimise(steeple_game -Og commands rest)
# It runs once, and optimising CLI11 triples the time that it takes to compile.
set_property(SOURCE cli/command_line.cpp PROPERTY COMPILE_OPTIONS -O0)
