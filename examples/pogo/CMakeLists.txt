cmake_minimum_required(VERSION 3.22)
project(pogo CXX)

if(NOT TARGET steeple::frontend) # it is there already after FetchContent, and in Steeple's own build
    find_package(steeple REQUIRED)
endif()

add_executable(pogo pogo.cpp)
target_link_libraries(pogo PRIVATE steeple::frontend)
target_compile_definitions(pogo PRIVATE LEVEL="${CMAKE_CURRENT_SOURCE_DIR}/level")
