cmake_minimum_required(VERSION 3.22)
project(hop CXX)

if(NOT TARGET steeple::game) # it is there already after FetchContent, and in Steeple's own build
    find_package(steeple REQUIRED COMPONENTS game)
endif()

steeple_add_game(hop hop.cpp)
