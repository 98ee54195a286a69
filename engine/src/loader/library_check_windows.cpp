#include "base/windows.hpp"
#include "loader/library_format.hpp"

namespace steeple::host {
namespace {

const char* processor_name(WORD machine) {
    switch (machine) {
    case IMAGE_FILE_MACHINE_I386: return "32-bit x86";
    case IMAGE_FILE_MACHINE_AMD64: return "64-bit x86";
    case IMAGE_FILE_MACHINE_ARMNT: return "32-bit ARM";
    case IMAGE_FILE_MACHINE_ARM64: return "64-bit ARM";
    default: return "unknown";
    }
}

} // namespace

void check_library(std::string_view bytes) {
    require_system(bytes, "Windows");
    std::uint64_t offset = static_cast<DWORD>(read_at<IMAGE_DOS_HEADER>(bytes, 0).e_lfanew);
    if (read_at<DWORD>(bytes, offset) != IMAGE_NT_SIGNATURE) throw not_shared();
    offset += sizeof(DWORD);
    const auto header = read_at<IMAGE_FILE_HEADER>(bytes, offset);
    const WORD own = headers_of(GetModuleHandleW(nullptr)).FileHeader.Machine;
    if (header.Machine != own) throw wrong_processor(processor_name(header.Machine), processor_name(own));
    if ((header.Characteristics & IMAGE_FILE_DLL) == 0) throw not_shared();

    offset += sizeof header + header.SizeOfOptionalHeader;
    for (std::size_t i = 0; i < header.NumberOfSections; ++i) {
        const auto section = read_at<IMAGE_SECTION_HEADER>(bytes, offset + i * sizeof(IMAGE_SECTION_HEADER));
        require_range(bytes, section.PointerToRawData, section.SizeOfRawData);
    }
}

} // namespace steeple::host
