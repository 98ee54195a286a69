add_library(steeple_climbing STATIC climbing.cpp)
target_link_libraries(steeple_climbing PUBLIC steeple::engine)

foreach(program climber time_benchmark)
    add_executable(${program} ${program}.cpp)
    target_link_libraries(${program} PRIVATE steeple_climbing fmt::fmt)
    set_target_properties(${program} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
endforeach()
target_compile_options(time_benchmark PRIVATE -O2)

steeple_add_mod(hoarder hoarder_mod.cpp)
set_target_properties(hoarder PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/hoarder)

steeple_add_tests(replay)
target_sources(test_replay PRIVATE test_mods.cpp)
target_include_directories(test_replay PRIVATE ${PROJECT_SOURCE_DIR}/engine/src)
target_link_libraries(test_replay PRIVATE steeple_climbing)
add_dependencies(test_replay climber hoarder steeple)
