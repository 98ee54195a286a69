steeple_add_benchmark(solver_benchmark solver_benchmark.cpp towers.cpp ../support/files.cpp)

if(STEEPLE_BUILD_GAME)
    steeple_add_tests(solver SOURCES towers.cpp)
    steeple_add_test_mod(crashes_in_air crashes_in_air.cpp)
    target_link_libraries(test_solver PRIVATE nlohmann_json::nlohmann_json steeple::stb)
    target_compile_definitions(test_solver PRIVATE CRASHES_IN_AIR="$<TARGET_FILE:crashes_in_air>")
    add_dependencies(test_solver steeple crashes_in_air)
endif()
