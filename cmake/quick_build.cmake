# How the examples, the tests and the tests' mods are built. They share a precompiled header, so the flags must agree.
include(CheckCXXCompilerFlag)
include(CheckLinkerFlag)

# Optimising would double the time that they take to compile, and the engine does their work.
add_compile_options(-O0)
check_cxx_compiler_flag(-ffold-simple-inlines STEEPLE_FOLDS_INLINES)
if(STEEPLE_FOLDS_INLINES) # so that std::move and its like are not compiled
    add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-ffold-simple-inlines>)
endif()
add_compile_options(-fPIC -fvisibility=hidden $<$<COMPILE_LANGUAGE:CXX>:-fvisibility-inlines-hidden>) # as for a mod
add_compile_definitions(_REENTRANT) # as SDL asks

check_linker_flag(CXX -fuse-ld=lld STEEPLE_HAS_LLD)
if(STEEPLE_HAS_LLD) # it links the programs in a quarter of the time
    add_link_options($<$<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>:-fuse-ld=lld>)
endif()
