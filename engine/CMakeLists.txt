include(${PROJECT_SOURCE_DIR}/cmake/steeple_engine_dependencies.cmake)

# Headers only: what a mod builds against. Fused multiply-add would change the movement's last bits.
add_library(steeple_mod INTERFACE)
add_library(steeple::mod ALIAS steeple_mod)
target_include_directories(steeple_mod INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_compile_features(steeple_mod INTERFACE cxx_std_20)
target_compile_options(steeple_mod INTERFACE -ffp-contract=off)

# The rules see only the public headers, as a mod does.
file(GLOB_RECURSE rules_sources CONFIGURE_DEPENDS rules/*.cpp)
add_library(steeple_rules OBJECT ${rules_sources})
target_include_directories(steeple_rules PRIVATE rules)
target_link_libraries(steeple_rules PRIVATE steeple::mod)
steeple_unity(steeple_rules all ".")

# For the front end, and for the tests of private parts.
set(steeple_private_headers ${CMAKE_CURRENT_SOURCE_DIR} ${CMAKE_CURRENT_SOURCE_DIR}/src CACHE INTERNAL "")

file(GLOB_RECURSE engine_sources CONFIGURE_DEPENDS src/*.cpp published/*.cpp)
list(FILTER engine_sources EXCLUDE REGEX ${other_systems_sources})
add_library(steeple_engine STATIC ${engine_sources} $<TARGET_OBJECTS:steeple_rules>)
add_library(steeple::engine ALIAS steeple_engine)
target_include_directories(steeple_engine PRIVATE ${steeple_private_headers})
find_path(STEEPLE_UTFCPP_HEADERS utf8.h PATH_SUFFIXES utf8cpp REQUIRED) # its CMake target differs between versions
target_include_directories(steeple_engine SYSTEM PRIVATE ${STEEPLE_UTFCPP_HEADERS})
target_link_libraries(steeple_engine
    PUBLIC steeple::mod
    PRIVATE steeple::box2d fmt::fmt nlohmann_json::nlohmann_json PkgConfig::libzip PkgConfig::spng PkgConfig::zlib
            PkgConfig::xnb_libraries steeple::squish pugixml::pugixml steeple::lua Threads::Threads ${CMAKE_DL_LIBS})
file(READ src/script/prelude.lua prelude)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS src/script/prelude.lua)
file(CONFIGURE OUTPUT generated/script/lua_prelude.hpp @ONLY CONTENT "constexpr auto lua_prelude = R\"lua(@prelude@)lua\";\n")
target_include_directories(steeple_engine PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
# The tests of damaged files compile the first group again. It has the readers of JSON, whose templates are dear.
set(parsers json "level/(formats/|level_|load_|mod_data)" ^published/ level_entities
    "loader/(library_check|library_format|mod_choices)|base/zip_file"
    level_props "inputs/(input_file|recording|replay)" "saves/(mod_settings|save_format)" input_names manifest/version
    "base/(strings|suggest|text_|words)")
list(JOIN parsers | parsers)
steeple_unity(steeple_engine
    rest "level_json_writer|json_rewrite" # writers get no damaged files
    bodies level_text_writer
    parsers "${parsers}"
    scripts "src/script/"
    bodies "src/(body|behaviour|solver|level)/|law_check|session/(explain|timeline.cpp|keyframes)|crash_guard.cpp"
    world "level_tools/(check_colours|check_geometry|level_document)|saves/level_identity"
    rest "src/world/(api/(menus|migration|outside|overrides|services|settings)|assembly|migration|mod_|surr|presentation/mod_)"
    world "src/(state|entity|features|props|world)/"
    rest ".")
steeple_optimise(steeple_engine -O1 parsers)
steeple_optimise(steeple_engine -Og rest)
target_compile_definitions(steeple_engine PRIVATE STEEPLE_VERSION="${PROJECT_VERSION}")
# A program may bring a linked_home of its own, which needs this one to be an object by itself.
set_property(SOURCE src/base/linked_home.cpp src/base/paths.cpp PROPERTY COMPILE_DEFINITIONS
    STEEPLE_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
    STEEPLE_BINARY_DIR="${PROJECT_BINARY_DIR}"
    STEEPLE_TOP_BINARY_DIR="${CMAKE_BINARY_DIR}")

if(STEEPLE_BUILD_GAME)
    add_subdirectory(frontend)
endif()
