#include "loader/library.hpp"

#include "base/durable_file.hpp"
#include "base/text_file.hpp"
#include "crash/float_mode.hpp"
#include "loader/library_check.hpp"
#include "loader/library_system.hpp"
#include "manifest/mod_manifest.hpp"

#include <fmt/format.h>

namespace steeple::host {
namespace fs = std::filesystem;
namespace {

constexpr std::size_t library_size_limit = 512 * mebibyte;

const steeple_mod* call_entry(void* library) {
    const auto entry = reinterpret_cast<const steeple_mod* (*)()>(find_export(library, "steeple_mod_entry"));
    if (entry == nullptr)
        throw ForeignLibrary{"it does not export steeple_mod_entry, so it is not a Steeple mod. If it is yours, add "
                             "STEEPLE_MOD (C++) or STEEPLE_MOD_ENTRY (C)."};
    // The exception's code may be in the library, so it must end here, while that is still loaded.
    try {
        return entry();
    } catch (const std::exception& error) {
        throw Error{fmt::format("its entry function threw: {}. Tell its author.", error.what())};
    } catch (...) {
        throw Error{"its entry function threw something that is not a std::exception. Tell its author."};
    }
}

} // namespace

void write_copy(const fs::path& copy, std::string_view bytes) {
    if (const std::error_code error = write_scratch_file(copy, bytes))
        throw Error{fmt::format("its working copy cannot be written: {}. Check the temporary folder's free space, and "
                                "any limit on the size of files.",
                                error.message())};
}

ModCode open_mod_library(const fs::path& path, bool siblings) {
    const std::string bytes = read_bytes(path, library_size_limit);
    check_library(bytes);
    const KeptFloatMode float_mode;
    const std::shared_ptr<void> library = load_copy(path, bytes, siblings);
    const steeple_mod* description = call_entry(library.get());
    if (description == nullptr) throw Error{"its entry function returned null. It must return a steeple_mod."};
    read_manifest(*description);
    return {description, library};
}

} // namespace steeple::host
