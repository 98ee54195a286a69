# Built with the tests and run by scripts/bench.
add_executable(solver_benchmark solver_benchmark.cpp towers.cpp ../support/files.cpp)
target_include_directories(solver_benchmark PRIVATE ..)
target_link_libraries(solver_benchmark PRIVATE steeple::engine fmt::fmt)
set_target_properties(solver_benchmark PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
