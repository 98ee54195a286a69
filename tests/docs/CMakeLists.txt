steeple_add_tests(docs)
target_compile_definitions(test_docs PRIVATE CXX_COMPILER="${CMAKE_CXX_COMPILER}")
