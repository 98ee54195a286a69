# `cmake --install` on Windows: one folder, which can be zipped and unpacked anywhere.
enable_language(RC)
target_sources(steeple PRIVATE ${CMAKE_CURRENT_LIST_DIR}/steeple.rc)
# Linux gives the main thread the same 8 MiB, which the limits on nesting were set for.
target_link_options(steeple PRIVATE -static -Wl,--stack,8388608)

get_target_property(sample_mods steeple_sample_mods MANUALLY_ADDED_DEPENDENCIES)
install(TARGETS steeple RUNTIME DESTINATION .)
install(TARGETS ${sample_mods} LIBRARY DESTINATION mods)
install(DIRECTORY assets docs engine/include templates DESTINATION .)
install(DIRECTORY cmake DESTINATION . FILES_MATCHING PATTERN "steeple_*mod*.cmake" PATTERN toolchain.cmake
    PATTERN libraries EXCLUDE)
install(FILES README.md DESTINATION .)
install(FILES LICENSE DESTINATION licences RENAME steeple.txt)
