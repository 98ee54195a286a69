add_library(steeple_climbing STATIC climbing.cpp)
target_link_libraries(steeple_climbing PUBLIC steeple::engine)

add_executable(climber climber.cpp)
target_link_libraries(climber PRIVATE steeple_climbing fmt::fmt)
steeple_add_benchmark(time_benchmark time_benchmark.cpp climbing.cpp)

steeple_add_test_mod(hoarder hoarder_mod.cpp)
set_target_properties(hoarder PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/hoarder)

steeple_add_tests(replay SOURCES test_mods.cpp)
target_include_directories(test_replay PRIVATE ${steeple_private_headers})
target_link_libraries(test_replay PRIVATE steeple_climbing)
add_dependencies(test_replay climber hoarder steeple)
