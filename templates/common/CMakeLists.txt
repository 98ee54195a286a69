cmake_minimum_required(VERSION 3.22)
project(@ID@ LANGUAGES @LANGUAGE@)

include("${CMAKE_CURRENT_SOURCE_DIR}/local.cmake" OPTIONAL)
if(NOT EXISTS "${STEEPLE}/mods/steeple_mod_project.cmake")
    message(FATAL_ERROR "Steeple's source tree is not at '${STEEPLE}'. Pass its path with -DSTEEPLE=PATH.")
endif()
include("${STEEPLE}/mods/steeple_mod_project.cmake")

steeple_mod_project(@ID@ @SOURCE@)
