# The libraries' groups of parsers are compiled again here, with the sanitizers. They come before the libraries in the
# link, which supply only the rest.
if(NOT STEEPLE_BUILD_GAME)
    return()
endif()

find_package(pugixml REQUIRED)

foreach(library steeple_engine steeple_frontend)
    get_target_property(sources ${library} SOURCES)
    foreach(source ${sources})
        get_source_file_property(group ${source} TARGET_DIRECTORY ${library} UNITY_GROUP)
        if(group STREQUAL "parsers")
            list(APPEND parsers ${source})
        endif()
    endforeach()
endforeach()

add_executable(parser_tests)
steeple_add_tests(parsers PROGRAM parser_tests SOURCES ${parsers} damage.cpp)
steeple_unity(test_parsers frontend "engine/frontend/" engine "engine/src/")
target_include_directories(test_parsers PRIVATE ${steeple_private_headers} ${STEEPLE_UTFCPP_HEADERS})
target_link_libraries(test_parsers PRIVATE
    steeple::frontend steeple_picture_files
    nlohmann_json::nlohmann_json pugixml::pugixml PkgConfig::libzip PkgConfig::spng)
if(NOT all_sanitized)
    set(sanitizers -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
endif()
target_compile_options(test_parsers PRIVATE ${sanitizers})
# The same checks, as calls, which are quicker to compile.
target_compile_options(test_parsers PRIVATE $<$<CXX_COMPILER_ID:GNU>:--param=asan-instrumentation-with-call-threshold=0>)
target_compile_definitions(test_parsers PRIVATE _GLIBCXX_ASSERTIONS SMALL_LIBRARY="$<TARGET_FILE:numbered_mod>")
add_dependencies(test_parsers numbered_mod)
target_link_options(parser_tests PRIVATE ${sanitizers})
# The shared one was compiled without the sanitizers.
set_target_properties(test_parsers PROPERTIES DISABLE_PRECOMPILE_HEADERS ON)
