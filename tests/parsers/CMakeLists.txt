# The parsers' sources are compiled again here, with the sanitizers. They come before the libraries in the link,
# which supply only the rest.
if(NOT STEEPLE_BUILD_GAME)
    return()
endif()

find_package(nlohmann_json REQUIRED)
find_package(pugixml REQUIRED)

set(parsers
    behaviour/plan_json
    frontend/art/asset_file frontend/art/font frontend/art/outline frontend/art/scenery frontend/art/sprite
    frontend/menus/gilding frontend/scene/theme frontend/sound/loop_book frontend/sound/synth
    level/level_files level/level_json level/level_picture level/level_text level/level_xml level/load_level
    level/mod_data level/picture level/picture_png level/picture_xnb
    mods/library_check_posix mods/library_format mods/mod_choices mods/zip_reader
    props/level_props
    replay/input_file replay/input_file_line replay/input_file_reader replay/preferences replay/recording
    replay/replay replay/save_format replay/words
    support/input_names support/json support/strings support/suggest support/text_file support/version)
list(TRANSFORM parsers REPLACE "(.+)" "${PROJECT_SOURCE_DIR}/engine/src/\\1.cpp")

steeple_add_tests(parsers)
target_sources(test_parsers PRIVATE ${parsers} damage.cpp)
target_include_directories(test_parsers PRIVATE ${PROJECT_SOURCE_DIR}/engine/src)
target_link_libraries(test_parsers PRIVATE
    steeple::frontend steeple_picture_files
    nlohmann_json::nlohmann_json pugixml::pugixml PkgConfig::stb PkgConfig::libzip)
if(NOT all_sanitized)
    set(sanitizers -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
endif()
target_compile_options(test_parsers PRIVATE ${sanitizers})
target_compile_definitions(test_parsers PRIVATE _GLIBCXX_ASSERTIONS SMALL_LIBRARY="$<TARGET_FILE:numbered_mod>")
add_dependencies(test_parsers numbered_mod)
target_link_options(test_parsers PRIVATE ${sanitizers})
# The shared one was compiled without the sanitizers.
set_target_properties(test_parsers PROPERTIES DISABLE_PRECOMPILE_HEADERS ON)
