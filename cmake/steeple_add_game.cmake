# steeple_add_game(<target> <sources>...) builds a game whose assets are in the folder `assets` of the current source
# folder. Beside the program it puts a folder of links to those, and to Steeple's font and sounds unless the game has
# its own. The target <target>_zip packs the game for players.
function(steeple_add_game target)
    add_executable(${target} ${ARGN})
    target_link_libraries(${target} PRIVATE steeple::game)
    set(folder "${CMAKE_CURRENT_BINARY_DIR}")
    if(folder STREQUAL CMAKE_CURRENT_SOURCE_DIR)
        message(FATAL_ERROR "A game cannot be built in its source folder. Use: cmake -S . -B build")
    endif()
    # The empty expression keeps generators from adding a folder for each configuration.
    set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${folder}$<0:>" BUILD_RPATH "$ORIGIN/lib")
    if(MINGW) # players do not have the compiler's DLLs
        target_link_options(${target} PRIVATE -static -Wl,--stack,8388608)
    else() # so that its libraries find each other there too
        target_link_options(${target} PRIVATE -Wl,--disable-new-dtags)
    endif()

    file(GLOB own CONFIGURE_DEPENDS "${CMAKE_CURRENT_SOURCE_DIR}/assets/*")
    set(stock "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../assets")
    file(REMOVE_RECURSE "${folder}/assets")
    file(MAKE_DIRECTORY "${folder}/assets")
    foreach(asset "${stock}/font.txt" "${stock}/sounds.txt" ${own})
        get_filename_component(name "${asset}" NAME)
        if(CMAKE_HOST_WIN32) # where making a link needs a privilege
            file(COPY "${asset}" DESTINATION "${folder}/assets")
        else()
            file(CREATE_LINK "${asset}" "${folder}/assets/${name}" SYMBOLIC)
        endif()
    endforeach()

    add_custom_target(${target}_zip
        COMMAND "${CMAKE_COMMAND}" "-DPROGRAM=$<TARGET_FILE:${target}>"
            -P "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/steeple_pack_game.cmake"
        VERBATIM)
    add_dependencies(${target}_zip ${target})
endfunction()
