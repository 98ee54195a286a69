#include "base/system_paths.hpp"

#include "base/windows.hpp"

#include <steeple/basics.hpp>
#include <steeple/paths.hpp>

#include <fmt/format.h>

namespace steeple {
namespace fs = std::filesystem;

std::optional<fs::path> host::program_file() {
    std::wstring name(32768, L'\0'); // the longest that there can be
    name.resize(GetModuleFileNameW(nullptr, name.data(), static_cast<DWORD>(name.size())));
    if (name.empty()) return std::nullopt;
    return name;
}

std::string host::file_identity(const fs::path& path) {
    constexpr DWORD sharing = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;
    const SystemHandle file =
        own_handle(CreateFileW(path.c_str(), 0, sharing, nullptr, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, nullptr));
    BY_HANDLE_FILE_INFORMATION facts;
    if (file == nullptr || GetFileInformationByHandle(file.get(), &facts) == 0) return "";
    return fmt::format("{}-{}.{}", facts.dwVolumeSerialNumber, facts.nFileIndexHigh, facts.nFileIndexLow);
}

fs::path user_data_folder() {
    const wchar_t* data = _wgetenv(L"APPDATA");
    if (data != nullptr && fs::path{data}.is_absolute()) return fs::path{data} / "steeple";
    throw Error{"there is no folder for saves and settings, as APPDATA is not set. Set it, or pass --data DIR."};
}

} // namespace steeple
