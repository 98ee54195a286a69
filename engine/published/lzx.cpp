// An XNB's frames are the blocks of a cabinet file with other headers, so they are given to libmspack as one.
#include "published/lzx.hpp"

#include "published/little_endian.hpp"

#include <mspack.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <memory>

namespace steeple::host::published {
namespace {

/// One folder, packed with LZX in a window of 64 KiB, that holds one file. Empty if the frames end too soon.
std::string cabinet_of(std::string_view frames, std::size_t size) {
    constexpr std::size_t folder_at = 36, file_at = folder_at + 8, blocks_at = file_at + 18, whole_frame = 32768;
    const auto take_length = [&] {
        const std::size_t length = static_cast<std::uint8_t>(frames[0]) * 256U + static_cast<std::uint8_t>(frames[1]);
        frames.remove_prefix(2);
        return length;
    };
    std::string cabinet(blocks_at, '\0');
    cabinet.reserve(frames.size() + size / 1024 + blocks_at);
    std::size_t blocks = 0;
    for (std::size_t done = 0; done < size; ++blocks) {
        const bool is_short = frames.starts_with('\xFF');
        if (frames.size() < (is_short ? 5U : 2U) || blocks == UINT16_MAX) return {};
        frames.remove_prefix(is_short ? 1 : 0);
        const std::size_t unpacked = std::min(is_short ? take_length() : whole_frame, size - done),
                          packed = take_length();
        if (packed > frames.size()) return {};
        cabinet += little_endian(0, 4) + little_endian(packed, 2) + little_endian(unpacked, 2); // with no checksum
        cabinet += frames.substr(0, packed);
        frames.remove_prefix(packed);
        done += unpacked;
    }
    const std::string head =
        "MSCF" + little_endian(0, 4) + little_endian(cabinet.size(), 8) + little_endian(file_at, 8) + "\3\1" +
        little_endian(1, 2) + little_endian(1, 8) + // how many folders, and files
        little_endian(blocks_at, 4) + little_endian(blocks, 2) + "\3\x10" + little_endian(size, 16) + "x";
    return cabinet.replace(0, head.size(), head);
}

/// libmspack's files, in memory: it reads `cabinet` and writes `unpacked`, whatever names it is given.
struct Memory : mspack_system {
    struct File : mspack_file {
        Memory& memory;
        std::size_t at = 0;
    };
    static File& of(mspack_file* file) { return *static_cast<File*>(file); }

    static void say_nothing(mspack_file* /*file*/, const char* /*format*/, ...) {}

    explicit Memory(std::string bytes) : mspack_system{}, cabinet{std::move(bytes)} {
        open = [](mspack_system* self, const char* /*name*/, int /*mode*/) -> mspack_file* {
            return new File{{}, *static_cast<Memory*>(self)};
        };
        close = [](mspack_file* file) { delete &of(file); };
        read = [](mspack_file* file, void* to, int count) {
            const std::string& from = of(file).memory.cabinet;
            const std::size_t copied = from.copy(static_cast<char*>(to), count, std::min(of(file).at, from.size()));
            of(file).at += copied;
            return static_cast<int>(copied);
        };
        write = [](mspack_file* file, void* from, int count) {
            of(file).memory.unpacked.append(static_cast<const char*>(from), count);
            return count;
        };
        seek = [](mspack_file* file, off_t offset, int mode) {
            const std::size_t end = of(file).memory.cabinet.size();
            of(file).at = (mode == MSPACK_SYS_SEEK_START ? 0
                           : mode == MSPACK_SYS_SEEK_CUR ? of(file).at
                                                         : end) +
                          offset;
            return 0;
        };
        tell = [](mspack_file* file) { return static_cast<off_t>(of(file).at); };
        message = say_nothing;
        alloc = [](mspack_system* /*self*/, std::size_t count) { return std::calloc(count, 1); };
        free = [](void* memory) { std::free(memory); };
        copy = [](void* from, void* to, std::size_t count) { std::memcpy(to, from, count); };
    }

    std::string cabinet, unpacked;
};

} // namespace

std::optional<std::string> unpack_lzx(std::string_view frames, std::size_t size) {
    Memory memory{cabinet_of(frames, size)};
    if (memory.cabinet.empty()) return {};
    memory.unpacked.reserve(size);
    const std::unique_ptr<mscab_decompressor, decltype(&mspack_destroy_cab_decompressor)> reader{
        mspack_create_cab_decompressor(&memory), mspack_destroy_cab_decompressor};
    mscabd_cabinet* cabinet = reader ? reader->open(reader.get(), "") : nullptr;
    if (cabinet == nullptr) return {};
    const int error = reader->extract(reader.get(), cabinet->files, "");
    reader->close(reader.get(), cabinet);
    if (error != MSPACK_ERR_OK || memory.unpacked.size() != size) return {};
    return std::move(memory.unpacked);
}

} // namespace steeple::host::published
