#include "loader/library_format.hpp"

#include <fmt/format.h>

#include <array>

namespace steeple::host {

void require_system(std::string_view bytes, std::string_view system) {
    struct Format {
        std::string_view mark;
        std::string_view system;
    };
    constexpr auto formats = std::to_array<Format>({{"\177ELF", "Linux"},
                                                    {"MZ", "Windows"},
                                                    {"\xCF\xFA\xED\xFE", "macOS"},
                                                    {"\xCE\xFA\xED\xFE", "macOS"},
                                                    {"\xCA\xFE\xBA\xBE", "macOS"}});
    for (const Format& format : formats) {
        if (format.system == system && format.mark.starts_with(bytes)) require_range(bytes, 0, format.mark.size());
        if (!bytes.starts_with(format.mark)) continue;
        if (format.system == system) return;
        throw ForeignLibrary{fmt::format("it is a library for {}. Get or build the {} one.", format.system, system)};
    }
    if (bytes.starts_with("PK")) throw Error{"it is a zip archive. Give it a name that ends in .zip."};
    throw Error{
        fmt::format("it is not a shared library, whatever its name. Replace it with the mod's compiled {} file.",
                    library_extension)};
}

void require_range(std::string_view bytes, std::uint64_t offset, std::uint64_t size) {
    if (offset > bytes.size() || size > bytes.size() - offset)
        throw Error{
            fmt::format("the library is cut off after {} bytes. Download, copy or build it again.", bytes.size())};
}

ForeignLibrary wrong_processor(std::string_view its, std::string_view own) {
    return ForeignLibrary{fmt::format("it was built for another processor ({}). Get or build one for {}.", its, own)};
}

Error not_shared() { return Error{"it is compiled code, but not a shared library. Link it with -shared."}; }

} // namespace steeple::host
