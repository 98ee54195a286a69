# find_package(steeple [COMPONENTS mod | engine | game | frontend]). Each component includes those before it, and the
# default is all that is installed. `mod` needs no other library: it gives steeple::mod and steeple_add_mod().
get_filename_component(STEEPLE_HOME "${CMAKE_CURRENT_LIST_DIR}/../../../share/steeple" ABSOLUTE)
set(_steeple_wanted ${steeple_FIND_COMPONENTS})
if(NOT _steeple_wanted)
    set(_steeple_wanted engine)
    if(EXISTS "${CMAKE_CURRENT_LIST_DIR}/steeple-frontend.cmake")
        set(_steeple_wanted frontend)
    endif()
endif()
foreach(_steeple_part ${_steeple_wanted})
    if(NOT EXISTS "${CMAKE_CURRENT_LIST_DIR}/steeple-${_steeple_part}.cmake")
        set(steeple_FOUND FALSE)
        set(steeple_NOT_FOUND_MESSAGE
            "This Steeple has no component '${_steeple_part}'. Ask for mod, engine or, if built, game or frontend.")
        return()
    endif()
endforeach()

include("${STEEPLE_HOME}/cmake/steeple_add_mod.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/steeple-mod.cmake")

if(_steeple_wanted MATCHES "engine|game|frontend" AND NOT TARGET steeple::engine)
    include("${CMAKE_CURRENT_LIST_DIR}/steeple-box2d.cmake" OPTIONAL)
    include("${CMAKE_CURRENT_LIST_DIR}/steeple-lua.cmake" OPTIONAL)
    include("${STEEPLE_HOME}/cmake/steeple_engine_dependencies.cmake")
    include("${CMAKE_CURRENT_LIST_DIR}/steeple-engine.cmake")
    # Tells each program where this tree is now. The linker then has no need of the library's own answer.
    set(_steeple_source "${CMAKE_BINARY_DIR}/steeple_home.cpp")
    file(CONFIGURE OUTPUT "${_steeple_source}" @ONLY CONTENT
        "namespace steeple::host {\nconst char* linked_home() { return R\"home(@STEEPLE_HOME@)home\"; }\n}\n")
    set_property(TARGET steeple::engine APPEND PROPERTY INTERFACE_SOURCES
        "$<$<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>:${_steeple_source}>")
endif()

if(_steeple_wanted MATCHES "game|frontend" AND NOT TARGET steeple::game)
    include("${CMAKE_CURRENT_LIST_DIR}/steeple-stb.cmake" OPTIONAL)
    include("${CMAKE_CURRENT_LIST_DIR}/steeple-imgui.cmake" OPTIONAL)
    include("${STEEPLE_HOME}/cmake/steeple_frontend_dependencies.cmake")
    include("${CMAKE_CURRENT_LIST_DIR}/steeple-game.cmake")
    include("${CMAKE_CURRENT_LIST_DIR}/steeple-frontend.cmake")
    include("${STEEPLE_HOME}/cmake/steeple_add_game.cmake")
endif()
