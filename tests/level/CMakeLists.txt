find_package(ZLIB REQUIRED)

add_library(steeple_picture_files STATIC picture_files.cpp)
target_include_directories(steeple_picture_files PUBLIC ..)
target_link_libraries(steeple_picture_files PUBLIC steeple::mod PRIVATE ZLIB::ZLIB)

steeple_add_tests(level)
target_link_libraries(test_level PRIVATE steeple_picture_files)

steeple_add_benchmark(level_benchmark level_benchmark.cpp ../support/files.cpp)
target_link_libraries(level_benchmark PRIVATE steeple_picture_files)
