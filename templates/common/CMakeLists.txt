cmake_minimum_required(VERSION 3.22)
project(@ID@ LANGUAGES @LANGUAGE@)

include("${CMAKE_CURRENT_SOURCE_DIR}/local.cmake" OPTIONAL)
if(NOT EXISTS "${STEEPLE}/cmake/steeple_mod_project.cmake")
    message(FATAL_ERROR "Steeple is not at '${STEEPLE}'. Pass its source tree or share/steeple as -DSTEEPLE=PATH.")
endif()
include("${STEEPLE}/cmake/steeple_mod_project.cmake")

steeple_mod_project(@ID@ @SOURCE@)
