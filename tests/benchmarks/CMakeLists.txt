# The programs of scripts/bench.
set(tick_sources baselines.cpp workloads.cpp)
set(time_sources ../support/climbing.cpp) # whose loops must be optimised too
foreach(name editor level load props published scene solver tick time)
    add_executable(${name}_benchmark EXCLUDE_FROM_ALL ${name}_benchmark.cpp ${${name}_sources})
    target_compile_options(${name}_benchmark PRIVATE -O2)
    target_link_libraries(${name}_benchmark PRIVATE steeple::frontend steeple_test_support )
    add_dependencies(benchmarks ${name}_benchmark)
endforeach()
add_dependencies(load_benchmark numbered)
