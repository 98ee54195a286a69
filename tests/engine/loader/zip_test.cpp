#include "support/mod_folder.hpp"
#include "support/one_of.hpp"
#include "support/says.hpp"

#include <zip.h>

#include <cstring>

namespace steeple::test::zip_test {
namespace fs = std::filesystem;
using Ids = std::vector<std::string>;

namespace {

struct Entry {
    std::string name;
    std::string bytes = {};
    std::uint32_t mode = 0100644;
};

std::string zip_of(const std::vector<Entry>& entries, std::int32_t method = ZIP_CM_DEFLATE) {
    const TempFolder folder;
    zip_t* archive = zip_open((folder / "a.zip").c_str(), ZIP_CREATE, nullptr);
    for (const Entry& entry : entries) {
        zip_source_t* source = zip_source_buffer(archive, entry.bytes.data(), entry.bytes.size(), 0);
        const auto index = static_cast<zip_uint64_t>(zip_file_add(archive, entry.name.c_str(), source, 0));
        zip_set_file_compression(archive, index, method, 0);
        zip_file_set_external_attributes(archive, index, 0, ZIP_OPSYS_UNIX, entry.mode << 16U);
    }
    REQUIRE(zip_close(archive) == 0);
    return read_file(folder / "a.zip");
}

/// Changes the unpacked size that the zip's directory states for its last entry.
std::string with_stated_size(std::string zip, std::uint32_t size) {
    constexpr std::size_t size_at = 24;
    std::memcpy(&zip.at(zip.rfind("PK\x01\x02") + size_at), &size, sizeof size);
    return zip;
}

/// A mods folder and a cache, deep enough in a temporary folder that an escape from them would be seen.
class Install {
public:
    [[nodiscard]] const fs::path& root() const { return root_.path(); }
    [[nodiscard]] fs::path mods() const { return root_ / "мои моды 塔"; }
    [[nodiscard]] fs::path cache() const { return root_ / "données" / "cache" / "mods"; }
    [[nodiscard]] LoadedMods load() const { return load_mods({{.path = mods(), .cache = cache()}}); }
    [[nodiscard]] LoadedMods load(const std::string& zip) const {
        write_file(mods() / "縄 v1.ZIP", zip);
        return load();
    }
    [[nodiscard]] std::ptrdiff_t file_count() const {
        return std::count_if(fs::recursive_directory_iterator{root()}, {},
                             [](const fs::directory_entry& entry) { return !entry.is_directory(); });
    }

private:
    TempFolder root_;
};

/// Having checked that nothing is left behind, and that the good mod beside it loads.
std::string reason_for(const Install& install, const std::string& zip) {
    write_file(install.mods() / "good.so", test_library("probe"));
    const LoadedMods mods = install.load(zip);
    CHECK(ids_of(mods) == Ids{"probe"});
    CHECK(mods.statuses.size() == 2);
    CHECK(install.file_count() == 2);
    CHECK(status_of(mods, "縄 v1").state == ModState::failed);
    return status_of(mods, "縄 v1").reason;
}

} // namespace

TEST_CASE("a zip loads as one mod with its assets, however it was packed") {
    const std::string wrapper = ONE_OF("", "./", "rope/", "Скачано 1/rope/", "rope\\");
    const std::string library = test_library("probe");
    const Install install;
    const LoadedMods mods =
        install.load(zip_of({{wrapper + "bin/linux/x86_64/rope.so", library},
                             {wrapper + "bin/linux/arm/rope.so", std::string{library}.replace(18, 1, "(")},
                             {wrapper + "bin/windows/rope.dll", "MZ"},
                             {wrapper + "bin/macos/rope.dylib", "\xCF\xFA\xED\xFE"},
                             {wrapper + "assets/", "", 0040755},
                             {wrapper + "assets/結び 目.png", "a knot"},
                             {wrapper + ".DS_Store", "junk"},
                             {"__MACOSX/rope/._rope.so", "junk"}}));
    REQUIRE(mods.statuses.size() == 1);
    CHECK(ids_of(mods) == Ids{"probe"});
    CHECK(mods.statuses[0].path == install.mods() / "縄 v1.ZIP");
    CHECK(mods.statuses[0].folder.string().starts_with(install.cache().string()));
    CHECK(read_file(mods.statuses[0].folder / "assets" / "結び 目.png") == "a knot");
    CHECK(install.file_count() == 6);
}

TEST_CASE("a mod's folder is the one with its assets, and a bare library has none") {
    const TestMods folder;
    write_file(folder / "assets" / "stray.png", "");
    folder.add_probe("bare.so", "bare");
    folder.add_probe("pack/a/linux/a.so", "a");
    write_file(folder / "pack/a/assets/a.png", "");
    folder.add_probe("pack/b/b.so", "b");
    const LoadedMods mods = folder.load();
    CHECK(status_of(mods, "bare").folder.empty());
    CHECK(status_of(mods, "a").folder == folder / "pack/a");
    CHECK(status_of(mods, "b").folder == folder / "pack/b");
}

TEST_CASE("a zip that could write outside the cache is refused whole") {
    const Install install;
    const auto reason_with = [&](const Entry& entry) {
        return reason_for(install, zip_of({{"rope.so", test_library("probe")}, entry}));
    };
    for (const char* name : {"../out", "a/../../../out", "..\\..\\out", "__MACOSX/../../out"})
        CHECK_THAT(reason_with({name}), says({name, "leads out"}));
    for (const std::string& name : Ids{install.root() / "out", "C:\\out"})
        CHECK_THAT(reason_with({name}), says({"absolute path"}));
    CHECK_THAT(reason_with({"link", install.root(), 0120777}), says({"'link'", "symbolic link"}));
    CHECK_THAT(reason_with({"./rope.so"}), says({"twice"}));
    CHECK_THAT(reason_with({"rope.so/inner"}), says({"'rope.so/inner'", "cannot be unpacked"}));
}

TEST_CASE("a zip past a limit is refused, whatever it states") {
    const Install install;
    const std::string zip = zip_of({{"a", std::string(1U << 20U, 'a')}, {"b", std::string(1U << 20U, 'b')}});
    CHECK_THAT(reason_for(install, with_stated_size(zip, (511U << 20U) + 1)), says({"512 MiB"}));
    CHECK_THAT(reason_for(install, with_stated_size(zip, 10)), says({"'b'", "size"}));
    CHECK_THAT(reason_for(install, with_stated_size(zip, 511U << 20U)), says({"'b'", "again"}));

    std::vector<Entry> many;
    for (int i = 0; i <= 10'000; ++i) many.push_back({std::to_string(i)});
    CHECK_THAT(reason_for(install, zip_of(many, ZIP_CM_STORE)), says({"10001 entries", "10000"}));
    std::string deep;
    for (int i = 0; i < 32; ++i) deep += "a/";
    CHECK_THAT(reason_for(install, zip_of({{deep + "a"}})), says({"32 deep"}));
}

TEST_CASE("a damaged zip gets one reason") {
    const Install install;
    std::string zip = zip_of({{"rope.so", test_library("probe")}}, ZIP_CM_STORE);
    for (const std::string& bytes : {zip.substr(0, zip.size() / 2), std::string{"<html>"}, std::string{}})
        CHECK_THAT(reason_for(install, bytes), says({"cannot be read as a zip", "again"}));
    ++zip.at(zip.size() / 2);
    CHECK_THAT(reason_for(install, zip), says({"'rope.so'", "CRC"}));
}

TEST_CASE("a zip with no mod for this machine says so") {
    const Install install;
    CHECK_THAT(install.load(zip_of({{"rope.cpp", "int x;"}})).statuses.at(0).reason, says({"no mod's library"}));
    const ModStatus status = install.load(zip_of({{"win/rope.dll", "MZ"}})).statuses.at(0);
    CHECK_THAT(status.reason, says({"'win/rope.dll'", "Windows"}));
    CHECK(status.path.filename() == "縄 v1.ZIP");
}

TEST_CASE("the cache follows the zip, mends itself, and drops what has long been unused") {
    const Install install;
    const auto folder_with = [&](const std::string& text) {
        return install.load(zip_of({{"rope.so", test_library("probe")}, {"assets/a", text}})).statuses.at(0).folder;
    };
    const fs::path first = folder_with("one");
    const fs::file_time_type written = fs::last_write_time(first / "rope.so");
    CHECK(folder_with("one") == first);
    CHECK(fs::last_write_time(first / "rope.so") == written);

    const fs::path second = folder_with("two");
    CHECK(read_file(second / "assets/a") == "two");
    CHECK(read_file(first / "assets/a") == "one");

    const fs::path other = write_file(install.cache() / "notes.txt", "");
    for (const fs::path& path : {first, other}) fs::last_write_time(path, written - std::chrono::days{31});
    fs::remove(second / "assets/a");
    CHECK(read_file(folder_with("two") / "assets/a") == "two");
    CHECK_FALSE(fs::exists(first));
    CHECK(fs::exists(other));
}

TEST_CASE("of a zip and a bare library with one id the newer wins") {
    const TestMods built;
    const Install install;
    write_file(install.mods() / "old.so", test_library("probe"));
    const LoadedMods mods =
        install.load(zip_of({{"a.so", read_file(built.add_probe("a.so", "probe", {R"(-DVERSION="1.1.0-rc.1")"}))}}));
    CHECK(mods.code.at(0).version() == "1.1.0-rc.1");
    CHECK_THAT(mods.statuses.at(1).reason, says({"縄 v1.ZIP", "Remove"}));
}

} // namespace steeple::test::zip_test
