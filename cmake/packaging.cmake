# `cmake --install` and `cpack`. The tree is relocatable, so its folders are fixed: base/paths.cpp goes by them.
include(CMakePackageConfigHelpers)
set(package lib/cmake/steeple)

install(DIRECTORY engine/include/steeple DESTINATION include)
install(DIRECTORY assets templates DESTINATION share/steeple)
install(DIRECTORY cmake DESTINATION share/steeple FILES_MATCHING PATTERN "steeple_*.cmake"
    PATTERN toolchain.cmake PATTERN libraries EXCLUDE)
steeple_install_manual(share/doc/steeple)
install(FILES LICENSE DESTINATION share/doc/steeple RENAME copyright)

write_basic_package_version_file(steeple-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/steeple-config.cmake ${PROJECT_BINARY_DIR}/steeple-config-version.cmake DESTINATION ${package})
# The last four are there if they were built from their sources.
foreach(part mod engine game frontend box2d lua stb imgui)
    if(TARGET steeple_${part})
        set_target_properties(steeple_${part} PROPERTIES EXPORT_NAME ${part})
        install(TARGETS steeple_${part} EXPORT steeple-${part} ARCHIVE DESTINATION lib INCLUDES DESTINATION include)
        install(EXPORT steeple-${part} NAMESPACE steeple:: DESTINATION ${package})
    endif()
endforeach()

if(NOT STEEPLE_BUILD_GAME)
    return()
endif()
get_target_property(sample_mods steeple_sample_mods MANUALLY_ADDED_DEPENDENCIES)
install(TARGETS steeple RUNTIME DESTINATION bin)
install(TARGETS ${sample_mods} LIBRARY DESTINATION lib/steeple/mods)
install(DIRECTORY examples/mods DESTINATION lib/steeple)
install(FILES game/steeple.desktop DESTINATION share/applications)
install(FILES assets/icon.png DESTINATION share/icons/hicolor/64x64/apps RENAME steeple.png)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Steeple project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "platformer about climbing a tower, and the framework under it")
set(CPACK_PACKAGE_DESCRIPTION "Exact movement, mods that plug in by name, saves, rewind, replays and a route solver.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# The first builds mods, and the second programs that link the framework.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "cmake, g++, make, xfonts-efont-unicode")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libbox2d-dev, libfmt-dev, libfreetype-dev, libgl-dev, libimgui-dev, liblua5.4-dev, liblz4-dev, \
libmspack-dev, libpugixml-dev, libsquish-dev, \
libsdl2-dev, libsfml-dev, libsndfile1-dev, libspng-dev, libstb-dev, libx11-dev, libzip-dev, nlohmann-json3-dev, pkg-config, \
zlib1g-dev")
include(CPack)
