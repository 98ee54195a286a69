#include "support/system_paths.hpp"

#include "support/windows.hpp"

#include <steeple/basics.hpp>
#include <steeple/paths.hpp>

namespace steeple {
namespace fs = std::filesystem;

std::optional<fs::path> host::program_file() {
    std::wstring name(32768, L'\0'); // the longest that there can be
    name.resize(GetModuleFileNameW(nullptr, name.data(), static_cast<DWORD>(name.size())));
    if (name.empty()) return std::nullopt;
    return name;
}

fs::path user_data_folder() {
    const wchar_t* data = _wgetenv(L"APPDATA");
    if (data != nullptr && fs::path{data}.is_absolute()) return fs::path{data} / "steeple";
    throw Error{"there is no folder for saves and settings, as APPDATA is not set. Set it, or pass --data DIR."};
}

} // namespace steeple
