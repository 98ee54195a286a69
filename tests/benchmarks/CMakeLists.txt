steeple_add_benchmark(tick_benchmark tick_benchmark.cpp baselines.cpp workloads.cpp)
target_link_libraries(tick_benchmark PRIVATE steeple::box2d steeple::stb)

steeple_add_mod(numbered_mod numbered_mod.cpp)
target_compile_options(numbered_mod PRIVATE -O2)
steeple_add_benchmark(load_benchmark load_benchmark.cpp ../support/files.cpp)
target_link_libraries(load_benchmark PRIVATE PkgConfig::libzip)
target_compile_definitions(load_benchmark PRIVATE NUMBERED_MOD="$<TARGET_FILE:numbered_mod>")
add_dependencies(load_benchmark numbered_mod)
