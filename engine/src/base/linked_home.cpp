// Nothing else may go in this file: the installed CMake package gives programs their own copy of the function.
namespace steeple::host {

const char* linked_home() { return STEEPLE_SOURCE_DIR; }

} // namespace steeple::host
