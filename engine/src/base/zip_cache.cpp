#include "base/zip_cache.hpp"

#include "base/zip_file.hpp"

#include <steeple/basics.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <random>

namespace steeple::host {
namespace fs = std::filesystem;
namespace {

constexpr std::chrono::days unused_limit{30};
constexpr std::string_view copy_prefix = "unpacked-";

std::string copy_name(const ZipReader& zip) {
    std::string listing;
    for (const ZipEntry& file : zip.files())
        listing += fmt::format("{} {} {}\n", file.size, file.checksum, file.path.string());
    return fmt::format("{}{:016x}", copy_prefix, steeple_id_of(listing.c_str()));
}

bool is_whole(const fs::path& copy, const ZipReader& zip) {
    std::error_code ignored;
    return std::all_of(zip.files().begin(), zip.files().end(),
                       [&](const ZipEntry& file) { return fs::file_size(copy / file.path, ignored) == file.size; });
}

void remove_unused(const fs::path& cache) {
    const fs::file_time_type oldest = fs::file_time_type::clock::now() - unused_limit;
    std::error_code error;
    std::error_code ignored;
    for (fs::directory_iterator entry{cache, error}; entry != fs::directory_iterator{}; entry.increment(error))
        if (entry->path().filename().string().starts_with(copy_prefix) && entry->last_write_time(ignored) < oldest)
            fs::remove_all(entry->path(), ignored);
}

void unpack(const ZipReader& zip, const fs::path& copy) {
    fs::path draft = copy;
    draft += fmt::format(".{:08x}.tmp", std::random_device{}());
    std::error_code error;
    std::error_code ignored;
    try {
        for (const ZipEntry& file : zip.files()) zip.extract(file, draft);
    } catch (const Error&) {
        fs::remove_all(draft, ignored);
        throw;
    }
    // Another game may have unpacked the same zip meanwhile, and be using its copy.
    fs::rename(draft, copy, error);
    if (error && !is_whole(copy, zip)) {
        fs::remove_all(copy, ignored);
        fs::rename(draft, copy, error);
    }
    fs::remove_all(draft, ignored);
    if (error && !is_whole(copy, zip))
        throw Error{
            fmt::format("it cannot be unpacked to {}: {}. Delete that folder.", copy.string(), error.message())};
}

} // namespace

fs::path unpack_zip(const fs::path& zip, const fs::path& cache) {
    const ZipReader reader{zip};
    fs::path copy = cache / copy_name(reader);
    if (!is_whole(copy, reader)) {
        remove_unused(cache);
        unpack(reader, copy);
    }
    std::error_code ignored;
    fs::last_write_time(copy, fs::file_time_type::clock::now(), ignored);
    return copy;
}

} // namespace steeple::host
