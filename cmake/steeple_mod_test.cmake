# What a mod's test/test.cmake uses. The game runs with only the mods in build/mods, and with a data folder of its own.
cmake_policy(VERSION 3.22)

# Gives the JSON that a command prints. The game goes on without a mod that fails, so any message fails the test.
function(steeple_ask result command level inputs)
    cmake_parse_arguments(PARSE_ARGV 4 given WITHOUT_MODS "" "")
    set(mods --mods "${BUILD}/mods")
    if(given_WITHOUT_MODS)
        set(mods --no-mods)
    endif()
    execute_process(
        COMMAND "${STEEPLE_PROGRAM}" ${command} "${level}" --inputs "${inputs}" --json --data "${BUILD}/test_data"
            ${mods} ${given_UNPARSED_ARGUMENTS}
        RESULT_VARIABLE status OUTPUT_VARIABLE output ERROR_VARIABLE messages)
    if(NOT status EQUAL 0 OR NOT messages STREQUAL "")
        message(FATAL_ERROR "${STEEPLE_PROGRAM} ${command} with ${inputs} (status: ${status}):\n${messages}${output}")
    endif()
    set(${result} "${output}" PARENT_SCOPE)
endfunction()

# steeple_play(<name> <level> <inputs> [WITHOUT_MODS] [<options of steeple run>...])
# Sets <name>_x, _y, _screen, _won, _ticks and _hash to how the run ends.
function(steeple_play name level inputs)
    steeple_ask(ending run "${level}" "${inputs}" ${ARGN})
    foreach(key x y screen won ticks hash)
        string(JSON value GET "${ending}" ${key})
        set(${name}_${key} "${value}" PARENT_SCOPE)
    endforeach()
endfunction()

# steeple_verify(<level> <inputs>) fails unless restoring each tick of the run gives the same future.
function(steeple_verify level inputs)
    steeple_ask(verdict verify "${level}" "${inputs}" ${ARGN})
endfunction()

# steeple_expect(<rule> <condition of if()>...)
function(steeple_expect rule)
    if(NOT (${ARGN}))
        list(JOIN ARGN " " condition)
        message(SEND_ERROR "Expected that ${rule}, but this is false: ${condition}")
    endif()
endfunction()
