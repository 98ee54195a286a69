#pragma once

#include <steeple/basics.hpp>

namespace steeple::host {

#ifdef _WIN32
inline constexpr std::string_view library_extension = ".dll";
#else
inline constexpr std::string_view library_extension = ".so";
#endif

/// A sound library that is no mod for this machine: one for another system, or one that a mod only links against.
class ForeignLibrary : public Error {
public:
    using Error::Error;
};

/// Throws an Error unless these are the bytes of a whole shared library for this system and processor.
/// The system's loader trusts a file's tables, and a cut-off file would end the process inside it.
void check_library(std::string_view bytes);

} // namespace steeple::host
