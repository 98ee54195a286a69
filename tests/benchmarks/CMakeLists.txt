# Built with the tests and run by scripts/bench.
find_package(box2d REQUIRED)
add_executable(tick_benchmark tick_benchmark.cpp baselines.cpp workloads.cpp)
target_link_libraries(tick_benchmark PRIVATE steeple::engine box2d::box2d PkgConfig::stb)
set_target_properties(tick_benchmark PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)

steeple_add_mod(numbered_mod numbered_mod.cpp)
add_executable(load_benchmark load_benchmark.cpp ../support/files.cpp)
target_include_directories(load_benchmark PRIVATE ..)
target_link_libraries(load_benchmark PRIVATE steeple::engine fmt::fmt PkgConfig::libzip)
target_compile_definitions(load_benchmark PRIVATE NUMBERED_MOD="$<TARGET_FILE:numbered_mod>")
set_target_properties(load_benchmark PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
add_dependencies(load_benchmark numbered_mod)
