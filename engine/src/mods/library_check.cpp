#include "mods/library_check.hpp"

#include <fmt/core.h>

#include <cstring>

#include <link.h>

/// This program's own header, which the linker provides.
extern "C" const ElfW(Ehdr) __ehdr_start;

namespace steeple::host {
namespace {

using FileHeader = ElfW(Ehdr);
using Segment = ElfW(Phdr);

void require_range(std::string_view bytes, std::uint64_t offset, std::uint64_t size) {
    if (offset > bytes.size() || size > bytes.size() - offset)
        throw Error{
            fmt::format("the library is cut off after {} bytes. Download, copy or build it again.", bytes.size())};
}

template <class T>
T read_at(std::string_view bytes, std::uint64_t offset) {
    require_range(bytes, offset, sizeof(T));
    T value;
    std::memcpy(&value, bytes.data() + offset, sizeof(T));
    return value;
}

std::string processor_name(const FileHeader& header) {
    const char* family = [&] {
        switch (header.e_machine) {
        case EM_386:
        case EM_X86_64: return "x86";
        case EM_ARM:
        case EM_AARCH64: return "ARM";
        case EM_RISCV: return "RISC-V";
        default: return "unknown";
        }
    }();
    return fmt::format("{}-bit {}", header.e_ident[EI_CLASS] == ELFCLASS64 ? 64 : 32, family);
}

void check_system(std::string_view bytes) {
    if (bytes.starts_with(ELFMAG)) return;
    if (bytes.starts_with("MZ")) throw ForeignLibrary{"it is a library for Windows. Get or build the Linux one."};
    if (bytes.starts_with("\xCF\xFA\xED\xFE") || bytes.starts_with("\xCE\xFA\xED\xFE") ||
        bytes.starts_with("\xCA\xFE\xBA\xBE"))
        throw ForeignLibrary{"it is a library for macOS. Get or build the Linux one."};
    if (bytes.starts_with("PK")) throw Error{"it is a zip archive. Give it a name that ends in .zip."};
    if (std::string_view{ELFMAG}.starts_with(bytes)) require_range(bytes, 0, SELFMAG);
    throw Error{"it is not a shared library, whatever its name. Replace it with the mod's compiled .so file."};
}

} // namespace

void check_library(std::string_view bytes) {
    check_system(bytes);
    const auto header = read_at<FileHeader>(bytes, 0);
    const FileHeader& own = __ehdr_start;
    if (header.e_machine != own.e_machine || header.e_ident[EI_CLASS] != own.e_ident[EI_CLASS] ||
        header.e_ident[EI_DATA] != own.e_ident[EI_DATA])
        throw ForeignLibrary{fmt::format("it was built for another processor ({}). Get or build one for {}.",
                                         processor_name(header), processor_name(own))};
    if (header.e_type != ET_DYN || header.e_phentsize != sizeof(Segment))
        throw Error{"it is compiled code, but not a shared library. Link it with -shared."};

    require_range(bytes, header.e_shoff, std::uint64_t{header.e_shnum} * header.e_shentsize);
    require_range(bytes, header.e_phoff, std::uint64_t{header.e_phnum} * sizeof(Segment));
    for (std::size_t i = 0; i < header.e_phnum; ++i) {
        const auto segment = read_at<Segment>(bytes, header.e_phoff + i * sizeof(Segment));
        require_range(bytes, segment.p_offset, segment.p_filesz);
    }
}

} // namespace steeple::host
