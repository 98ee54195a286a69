# `cmake --install` on Windows: one folder, which can be zipped and unpacked anywhere.
enable_language(RC)
target_sources(steeple PRIVATE ${CMAKE_CURRENT_LIST_DIR}/steeple.rc)
# Linux gives the main thread the same 8 MiB, which the limits on nesting were set for.
target_link_options(steeple PRIVATE -static -Wl,--stack,8388608)
# Explorer gives it no console, but nor does a shell wait for it. Shells prefer a .com, so that is the same with one.
set_target_properties(steeple PROPERTIES WIN32_EXECUTABLE ON)
add_custom_command(OUTPUT bin/steeple.com DEPENDS steeple
    COMMAND ${CMAKE_OBJCOPY} --strip-all --subsystem console $<TARGET_FILE:steeple> bin/steeple.com)
add_custom_target(steeple_com ALL DEPENDS bin/steeple.com)
install(PROGRAMS ${PROJECT_BINARY_DIR}/bin/steeple.com DESTINATION .)

get_target_property(sample_mods steeple_sample_mods MANUALLY_ADDED_DEPENDENCIES)
install(TARGETS steeple RUNTIME DESTINATION .)
install(TARGETS ${sample_mods} LIBRARY DESTINATION mods)
install(DIRECTORY examples/mods DESTINATION .)
install(DIRECTORY assets engine/include templates DESTINATION .)
install(DIRECTORY cmake DESTINATION . FILES_MATCHING PATTERN "steeple_*mod*.cmake" PATTERN toolchain.cmake
    PATTERN libraries EXCLUDE)
install(FILES ${STEEPLE_FONT_FOLDER}/b10.pcf.gz ${STEEPLE_FONT_FOLDER}/b12.pcf.gz DESTINATION assets/fonts)
steeple_install_manual(.)
install(FILES LICENSE DESTINATION licences RENAME steeple.txt)
