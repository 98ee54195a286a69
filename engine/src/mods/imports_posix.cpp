#include "mods/imports.hpp"

#include <map>

#include <link.h>
#include <sys/mman.h>
#include <unistd.h>

// NOLINTBEGIN(performance-no-int-to-ptr)
namespace steeple::host {
namespace {

struct Redirection {
    CodeRange code;
    std::string_view function;
    void* stand_in;
    bool made = false;

    /// False if it is another library.
    bool apply(const dl_phdr_info& library) {
        const ElfW(Dyn)* entry = nullptr;
        bool is_ours = false;
        for (const auto& segment : std::span{library.dlpi_phdr, library.dlpi_phnum}) {
            const std::uintptr_t begin = library.dlpi_addr + segment.p_vaddr;
            is_ours |= segment.p_type == PT_LOAD && begin == code.begin;
            if (segment.p_type == PT_DYNAMIC) entry = reinterpret_cast<const ElfW(Dyn)*>(begin);
            if (segment.p_type == PT_GNU_RELRO) sealed = {page_of(begin), page_of(begin + segment.p_memsz)};
        }
        if (!is_ours || entry == nullptr) return is_ours;

        std::map<ElfW(Sxword), std::uintptr_t> tags;
        for (; entry->d_tag != DT_NULL; ++entry) tags[entry->d_tag] = entry->d_un.d_val;
        // Some loaders have added the library's base to these, and some have not.
        const auto address = [&](int tag) {
            return tags[tag] + (tags[tag] < library.dlpi_addr ? library.dlpi_addr : 0);
        };
        const auto* symbols = reinterpret_cast<const ElfW(Sym)*>(address(DT_SYMTAB));
        const auto* names = reinterpret_cast<const char*>(address(DT_STRTAB));
        for (const auto& [table, size] : {std::pair{DT_JMPREL, DT_PLTRELSZ}, std::pair{DT_RELA, DT_RELASZ}}) {
            const auto* first = reinterpret_cast<const Elf64_Rela*>(address(table));
            for (const Elf64_Rela& relocation : std::span{first, tags[size] / sizeof(Elf64_Rela)})
                if (names + symbols[ELF64_R_SYM(relocation.r_info)].st_name == function)
                    overwrite(library.dlpi_addr + relocation.r_offset);
        }
        return true;
    }

    void overwrite(std::uintptr_t slot) {
        auto* page = reinterpret_cast<void*>(page_of(slot));
        if (code.holds(slot) || mprotect(page, 1, PROT_READ | PROT_WRITE) != 0) return;
        *reinterpret_cast<void**>(slot) = stand_in;
        if (sealed.holds(slot)) mprotect(page, 1, PROT_READ);
        made = true;
    }

    static std::uintptr_t page_of(std::uintptr_t address) {
        return address - address % static_cast<std::uintptr_t>(getpagesize());
    }

    /// The pages that the loader has made read-only.
    CodeRange sealed = {};
};

} // namespace

bool redirect_import(CodeRange library, std::string_view function, void* stand_in) {
    if (library.empty() || sizeof(void*) != sizeof(Elf64_Addr)) return false;
    Redirection redirection{library, function, stand_in};
    const auto visit = [](dl_phdr_info* next, std::size_t, void* data) {
        return static_cast<Redirection*>(data)->apply(*next) ? 1 : 0;
    };
    dl_iterate_phdr(visit, &redirection);
    return redirection.made;
}

} // namespace steeple::host
// NOLINTEND(performance-no-int-to-ptr)
