#include "crash/imports.hpp"

#include <map>

#include <link.h>
#include <sys/mman.h>
#include <unistd.h>

// NOLINTBEGIN(performance-no-int-to-ptr)
namespace steeple::host {
namespace {

std::uintptr_t page_of(std::uintptr_t address) {
    return address - address % static_cast<std::uintptr_t>(getpagesize());
}

/// The tables by which the loader has linked a library. They are empty if there is no such library.
class LoadedTables {
public:
    explicit LoadedTables(CodeRange code) : code_{code} {
        if (code.empty() || sizeof(void*) != sizeof(Elf64_Addr)) return;
        dl_iterate_phdr(
            [](dl_phdr_info* next, std::size_t, void* self) { return static_cast<LoadedTables*>(self)->read(*next); },
            this);
    }

    template <class T>
    const T* start(int tag) {
        // Some loaders have added the library's base to these, and some have not.
        return reinterpret_cast<const T*>(tags_[tag] + (tags_[tag] < code_.base ? code_.base : 0));
    }
    template <class T>
    std::span<const T> list(int tag, int size_tag) {
        return {start<T>(tag), tags_[size_tag] / sizeof(T)};
    }

    bool overwrite(std::uintptr_t slot, void* value) const {
        auto* page = reinterpret_cast<void*>(page_of(slot));
        if (code_.holds(slot) || mprotect(page, 1, PROT_READ | PROT_WRITE) != 0) return false;
        *reinterpret_cast<void**>(slot) = value;
        if (sealed_.holds(slot)) mprotect(page, 1, PROT_READ);
        return true;
    }

private:
    /// 0 if it is another library.
    int read(const dl_phdr_info& library) {
        if (library.dlpi_addr != code_.base) return 0;
        for (const auto& segment : std::span{library.dlpi_phdr, library.dlpi_phnum}) {
            const std::uintptr_t begin = library.dlpi_addr + segment.p_vaddr;
            if (segment.p_type == PT_GNU_RELRO) sealed_ = {page_of(begin), page_of(begin + segment.p_memsz)};
            if (segment.p_type != PT_DYNAMIC) continue;
            for (const auto* entry = reinterpret_cast<const ElfW(Dyn)*>(begin); entry->d_tag != DT_NULL; ++entry)
                tags_[entry->d_tag] = entry->d_un.d_val;
        }
        return 1;
    }

    CodeRange code_;
    std::map<ElfW(Sxword), std::uintptr_t> tags_;
    /// The pages that the loader has made read-only.
    CodeRange sealed_;
};

} // namespace

void redirect_import(CodeRange library, std::string_view function, void* stand_in) {
    LoadedTables tables{library};
    const auto* symbols = tables.start<ElfW(Sym)>(DT_SYMTAB);
    const auto* names = tables.start<char>(DT_STRTAB);
    for (const auto& [table, size] : {std::pair{DT_JMPREL, DT_PLTRELSZ}, std::pair{DT_RELA, DT_RELASZ}})
        for (const Elf64_Rela& relocation : tables.list<Elf64_Rela>(table, size))
            if (names + symbols[ELF64_R_SYM(relocation.r_info)].st_name == function)
                tables.overwrite(library.base + relocation.r_offset, stand_in);
}

std::vector<void (*)()> take_destructors(CodeRange library) {
    using Destructor = void (*)();
    LoadedTables tables{library};
    std::vector<Destructor> taken;
    for (const Destructor& slot : tables.list<Destructor>(DT_FINI_ARRAY, DT_FINI_ARRAYSZ)) {
        const Destructor own = slot;
        if (tables.overwrite(reinterpret_cast<std::uintptr_t>(&slot), reinterpret_cast<void*>(+[] {})))
            taken.insert(taken.begin(), own);
    }
    return taken;
}

} // namespace steeple::host
// NOLINTEND(performance-no-int-to-ptr)
