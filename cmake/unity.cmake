# Most of a source's time goes on headers and templates that its neighbours use too, so sources are compiled in groups.
# The private names within a group must therefore differ.
option(STEEPLE_UNITY "Compile sources in groups. Off makes the first build slow, and each small edit quick" ON)

# steeple_unity(<target> [<group> <regex>]...) puts each C++ source in the first group whose regex its path matches.
# Others are compiled alone, as are those for one system, whose headers bring many macros.
function(steeple_unity target)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ${STEEPLE_UNITY} UNITY_BUILD_MODE GROUP)
    if(STEEPLE_UNITY) # g++ takes an included source for a header, in which a member of a private type would be a fault
        target_compile_options(${target} PRIVATE $<$<COMPILE_LANG_AND_ID:CXX,GNU>:-Wno-subobject-linkage>)
    endif()
    get_target_property(rest ${target} SOURCES)
    list(FILTER rest INCLUDE REGEX "\\.cpp$")
    list(FILTER rest EXCLUDE REGEX "_windows\\.cpp$|display_posix\\.cpp$")
    while(ARGN)
        list(POP_FRONT ARGN group regex)
        foreach(source ${rest})
            get_filename_component(path "${source}" ABSOLUTE)
            file(RELATIVE_PATH path "${CMAKE_CURRENT_SOURCE_DIR}" "${path}")
            if(path MATCHES "${regex}")
                set_source_files_properties("${source}" PROPERTIES UNITY_GROUP ${group})
                list(REMOVE_ITEM rest "${source}")
            endif()
        endforeach()
    endwhile()
endfunction()

# steeple_optimise(<target> <flag> <group>...) is for groups that no tick runs. -O1 compiles them in four fifths of the
# time, and -Og in half, but that is only for code that loops over no tiles, pixels or text.
function(steeple_optimise target flag)
    foreach(group ${ARGN})
        set_property(SOURCE "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${target}.dir/Unity/unity_${group}_cxx.cxx"
            PROPERTY COMPILE_OPTIONS $<$<CONFIG:Release>:${flag}>)
    endforeach()
endfunction()
