# The programs of scripts/bench.
list(TRANSFORM support PREPEND ../)
add_library(benchmark_support STATIC EXCLUDE_FROM_ALL ${support})
target_link_libraries(benchmark_support PUBLIC steeple_test_settings)
set_target_properties(benchmark_support PROPERTIES EXPORT_COMPILE_COMMANDS OFF) # the tests have these sources too
steeple_unity(benchmark_support all .)

set(tick_sources baselines.cpp workloads.cpp)
set(time_sources ../support/climbing.cpp) # whose loops must be optimised too
foreach(name editor level load props published scene solver tick time)
    add_executable(${name}_benchmark EXCLUDE_FROM_ALL ${name}_benchmark.cpp ${${name}_sources})
    target_compile_options(${name}_benchmark PRIVATE -O2)
    target_link_libraries(${name}_benchmark PRIVATE steeple::frontend benchmark_support)
    add_dependencies(benchmarks ${name}_benchmark)
endforeach()
add_dependencies(load_benchmark numbered)
