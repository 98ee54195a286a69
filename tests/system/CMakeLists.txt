# The libraries' groups of parsers are compiled again, with the sanitizers, for the tests of damaged files.
foreach(library steeple_engine steeple_game steeple_frontend)
    get_target_property(sources ${library} SOURCES)
    list(FILTER sources INCLUDE REGEX "\\.cpp$")
    foreach(source ${sources})
        get_source_file_property(group ${source} TARGET_DIRECTORY ${library} UNITY_GROUP)
        if(group STREQUAL "parsers")
            list(APPEND parsers ${source})
        endif()
    endforeach()
endforeach()
if(slowdown EQUAL 1) # or else the whole build has a sanitizer
    set(sanitizers -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
endif()
set(parser_sanitizers ${sanitizers} PARENT_SCOPE)
find_package(pugixml REQUIRED)
add_library(sanitized_parsers OBJECT ${parsers})
steeple_unity(sanitized_parsers all ".")
set_target_properties(sanitized_parsers PROPERTIES EXPORT_COMPILE_COMMANDS OFF) # or they would be linted twice
target_include_directories(sanitized_parsers PRIVATE ${steeple_private_headers} ${STEEPLE_UTFCPP_HEADERS}
    ${PROJECT_SOURCE_DIR}/game)
target_link_libraries(sanitized_parsers
    PRIVATE steeple::mod fmt::fmt nlohmann_json::nlohmann_json pugixml::pugixml PkgConfig::libzip PkgConfig::spng
            PkgConfig::xnb_libraries steeple::squish PkgConfig::zlib)
target_compile_definitions(sanitized_parsers PRIVATE _GLIBCXX_ASSERTIONS)
# The parameter gives the same checks as calls, which are quicker to compile. Warnings come from the other build.
target_compile_options(sanitized_parsers
    PRIVATE ${sanitizers} -w -fno-pic $<$<CXX_COMPILER_ID:GNU>:--param=asan-instrumentation-with-call-threshold=0>)

# Each public header compiles alone: a source that includes only it, in C for those of the C interface.
set(include ${PROJECT_SOURCE_DIR}/engine/include)
file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE ${include} ${include}/*.h ${include}/*.hpp)
foreach(header ${headers})
    string(REGEX REPLACE "\\.h(p*)$" ".c\\1" source ${header})
    file(CONFIGURE OUTPUT ${source} CONTENT "#include <${header}>\n")
    list(APPEND includers ${CMAKE_CURRENT_BINARY_DIR}/${source})
endforeach()
add_library(headers_alone OBJECT EXCLUDE_FROM_ALL ${includers})
target_link_libraries(headers_alone PRIVATE steeple::mod)
add_dependencies(headers headers_alone)

# The private headers compile together. Two types of one name would otherwise share their inline functions unnoticed.
file(GLOB_RECURSE headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/engine/*.hpp)
list(FILTER headers EXCLUDE REGEX "/engine/(include|rules)/|/windows\\.hpp$")
list(TRANSFORM headers REPLACE "(.+)" "#include \"\\1\"\n")
list(JOIN headers "" includes)
file(CONFIGURE OUTPUT private_headers.cpp CONTENT "${includes}" @ONLY)
add_library(headers_together OBJECT EXCLUDE_FROM_ALL ${CMAKE_CURRENT_BINARY_DIR}/private_headers.cpp)
target_link_libraries(headers_together PRIVATE steeple_test_settings steeple::box2d steeple::imgui steeple::lua)
add_dependencies(headers headers_together)

# The tests build the templates as a user does. This target gives editors and clang-tidy their compile commands.
steeple_add_mod(mod_templates ${PROJECT_SOURCE_DIR}/templates/c/mod.c ${PROJECT_SOURCE_DIR}/templates/cpp/mod.cpp)
set_target_properties(mod_templates PROPERTIES EXCLUDE_FROM_ALL ON)
add_library(game_template OBJECT EXCLUDE_FROM_ALL ${PROJECT_SOURCE_DIR}/templates/game/game.cpp)
target_link_libraries(game_template PRIVATE steeple::mod)
