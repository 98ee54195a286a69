#include "loader/library_format.hpp"

#include <fmt/format.h>

#include <link.h>

/// This program's own header, which the linker provides.
extern "C" const ElfW(Ehdr) __ehdr_start;

namespace steeple::host {
namespace {

using FileHeader = ElfW(Ehdr);
using Segment = ElfW(Phdr);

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

} // namespace

void check_library(std::string_view bytes) {
    require_system(bytes, "Linux");
    const auto header = read_at<FileHeader>(bytes, 0);
    const FileHeader& own = __ehdr_start;
    if (header.e_machine != own.e_machine || header.e_ident[EI_CLASS] != own.e_ident[EI_CLASS] ||
        header.e_ident[EI_DATA] != own.e_ident[EI_DATA])
        throw wrong_processor(processor_name(header), processor_name(own));
    if (header.e_type != ET_DYN || header.e_phentsize != sizeof(Segment)) throw not_shared();

    require_range(bytes, header.e_shoff, std::uint64_t{header.e_shnum} * header.e_shentsize);
    require_range(bytes, header.e_phoff, std::uint64_t{header.e_phnum} * sizeof(Segment));
    for (std::size_t i = 0; i < header.e_phnum; ++i) {
        const auto segment = read_at<Segment>(bytes, header.e_phoff + i * sizeof(Segment));
        require_range(bytes, segment.p_offset, segment.p_filesz);
    }
}

} // namespace steeple::host
