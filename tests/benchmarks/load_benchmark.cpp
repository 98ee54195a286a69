// Times finding 100 C++ mods, loading them and setting them up in a world.
#include "support/files.hpp"
#include "support/paths.hpp"
#include "support/text_map.hpp"

#include <steeple/mod_loader.hpp>

#include <fmt/format.h>
#include <zip.h>

#include <chrono>

namespace fs = std::filesystem;
using namespace steeple;
using namespace steeple::test;

namespace {

constexpr std::size_t mod_count = 100;

void pack(const fs::path& library, const fs::path& zip) {
    fs::create_directories(zip.parent_path());
    zip_t* archive = zip_open(zip.c_str(), ZIP_CREATE, nullptr);
    if (archive == nullptr ||
        zip_file_add(archive, "mod/mod.so", zip_source_file(archive, library.c_str(), 0, 0), 0) < 0 ||
        zip_close(archive) != 0)
        throw Error{"cannot write " + zip.string()};
}

void write_mods(const fs::path& bare, const fs::path& zipped) {
    std::string library = read_file(library_path("numbered"));
    const std::size_t digits_at = library.find("###", library.find("numbered_###"));
    for (std::size_t i = 0; i < mod_count; ++i) {
        const std::string number = fmt::format("{:03}", i);
        library.replace(digits_at, number.size(), number);
        pack(write_file(bare / (number + ".so"), library), zipped / (number + ".zip"));
    }
}

void print_row(std::string_view title, const fs::path& folder) {
    using Clock = std::chrono::steady_clock;
    using Milliseconds = std::chrono::duration<double, std::milli>;
    const Level level = parse_level_text(floor_map());
    const auto start = Clock::now();
    const LoadedMods mods = load_mods({{folder}});
    const auto loaded = Clock::now();
    const World world{level, {.mods = mods.code}};
    const auto end = Clock::now();
    if (world.mods().size() != mod_count)
        throw Error{fmt::format("only {} mods are in the world", world.mods().size())};
    fmt::print("{:48} {:12.1f} {:12.1f} {:12.1f}\n", title, Milliseconds{loaded - start}.count(),
               Milliseconds{end - loaded}.count(), Milliseconds{end - start}.count());
}

} // namespace

int main() {
    const TempFolder folder;
    write_mods(folder / "bare", folder / "zipped");
    fmt::print("{:48} {:>12} {:>12} {:>12}\n", "Milliseconds for 100 mods", "find, load", "set up", "total");
    print_row("bare libraries", folder / "bare");
    print_row("zips, the first time", folder / "zipped");
    print_row("zips, from the cache", folder / "zipped");
}
