# steeple_add_mod(<target> <sources>...) builds <target>.so, or <target>.dll, from C or C++ sources.
# A project outside this tree may include this file by itself: a mod needs only Steeple's headers.
function(steeple_add_mod target)
    add_library(${target} MODULE ${ARGN})
    set(headers "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../engine/include")
    foreach(place ../include ../../../include) # the Windows zip, and an installed tree
        if(NOT IS_DIRECTORY "${headers}/steeple")
            get_filename_component(headers "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/${place}" ABSOLUTE)
        endif()
    endforeach()
    target_include_directories(${target} PRIVATE "${headers}")
    set_target_properties(${target} PROPERTIES
        PREFIX ""
        C_STANDARD 11
        CXX_STANDARD 20
        C_VISIBILITY_PRESET hidden
        CXX_VISIBILITY_PRESET hidden
        VISIBILITY_INLINES_HIDDEN ON)
    # Fused multiply-add would change the movement's last bits. g++'s unique symbols would be shared between mods, and
    # would keep the library from being unloaded.
    if(NOT MSVC)
        target_compile_options(${target} PRIVATE -ffp-contract=off $<$<COMPILE_LANG_AND_ID:CXX,GNU>:-fno-gnu-unique>)
    elseif(CMAKE_C_COMPILER_ID STREQUAL Clang OR CMAKE_CXX_COMPILER_ID STREQUAL Clang)
        target_compile_options(${target} PRIVATE /utf-8 /clang:-ffp-contract=off)
    else()
        target_compile_options(${target} PRIVATE /utf-8 /fp:strict)
    endif()
    if(MINGW) # players do not have the compiler's DLLs
        target_link_options(${target} PRIVATE -static)
    elseif(MSVC)
        set_target_properties(${target} PROPERTIES MSVC_RUNTIME_LIBRARY "MultiThreaded$<$<CONFIG:Debug>:Debug>")
    endif()
endfunction()
