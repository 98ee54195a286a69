# Built with the tests and run by scripts/bench.
add_executable(tick_benchmark tick_benchmark.cpp)
target_link_libraries(tick_benchmark PRIVATE steeple::engine)
set_target_properties(tick_benchmark PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
