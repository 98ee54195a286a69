#include "published/xnb.hpp"

#include "base/strings.hpp"
#include "published/little_endian.hpp"
#include "published/lzx.hpp"

#include <fmt/format.h>
#include <lz4.h>
#include <squish.h>

#include <cstring>
#include <fstream>
#include <sstream>

namespace steeple::host::published {
namespace {

constexpr unsigned lzx_flag = 0x80, lz4_flag = 0x40;

/// Enough of a file for its header, and for a sound's format. Empty if it cannot be read.
std::string beginning_of(const std::filesystem::path& file) {
    std::string bytes(4096, '\0');
    bytes.resize(std::ifstream{file, std::ios::binary}.read(bytes.data(), std::ssize(bytes)).gcount());
    return bytes;
}

class XnbReader {
public:
    XnbReader(std::string_view bytes, std::string source) : rest_{bytes}, source_{std::move(source)} {
        if (!rest_.starts_with("XNB")) refuse("this is not an XNB file, whatever its name");
        take(4); // with the platform's letter
        if (const int version = take_byte(); version != 5)
            refuse(fmt::format("this is version {} of XNB, and Steeple reads version 5", version));
        flags_ = take_byte();
        take_u32(); // the file's size, which the contents' own lengths make needless
        if ((flags_ & (lzx_flag | lz4_flag)) != 0) unpacked_size = take_u32();
    }

    /// The bytes that it was given are not needed afterwards, unless they are not packed.
    void unpack(std::size_t limit) {
        if (unpacked_size == 0) return;
        if (unpacked_size > limit) refuse(fmt::format("it unpacks to more than the limit of {} MiB", limit / mebibyte));
        if ((flags_ & lzx_flag) != 0) {
            unpacked = unpack_lzx(rest_, unpacked_size).value_or("");
        } else if (constexpr std::size_t best_ratio = 256; unpacked_size / best_ratio <= rest_.size()) {
            unpacked.resize(unpacked_size);
            const auto size = static_cast<int>(unpacked_size);
            if (LZ4_decompress_safe(rest_.data(), unpacked.data(), static_cast<int>(rest_.size()), size) != size)
                refuse_damaged();
        }
        rest_ = unpacked;
    }

    Image read_texture(const SizeCheck& check) {
        read_type("Texture2DReader", "texture");
        const std::uint32_t format = take_u32();
        const int dxt = format == 4 ? squish::kDxt1 : format == 5 ? squish::kDxt3 : format == 6 ? squish::kDxt5 : 0;
        if (format != 0 && dxt == 0)
            refuse(fmt::format("the texture is in surface format {}, and not in RGBA or DXT", format));
        const std::int64_t width = take_u32();
        const std::int64_t height = take_u32();
        if (width == 0 || height == 0 || take_u32() == 0) refuse_damaged();
        check(width, height);
        Image image{static_cast<std::int32_t>(width), static_cast<std::int32_t>(height), {}};
        const std::string_view stored = take(take_u32());
        if (std::ssize(stored) !=
            (dxt != 0 ? squish::GetStorageRequirements(image.width, image.height, dxt) : width * height * 4))
            refuse_damaged();

        image.pixels.resize(width * height);
        if (dxt != 0)
            squish::DecompressImage(reinterpret_cast<squish::u8*>(image.pixels.data()), image.width, image.height,
                                    stored.data(), dxt);
        else
            std::memcpy(image.pixels.data(), stored.data(), stored.size());
        for (Rgba& pixel : image.pixels) {
            if (pixel.alpha == 0 || pixel.alpha == 255) continue;
            for (std::uint8_t* channel : {&pixel.red, &pixel.green, &pixel.blue})
                *channel = static_cast<std::uint8_t>(std::min((*channel * 255 + pixel.alpha / 2) / pixel.alpha, 255));
        }
        return image;
    }

    /// Gives what comes before the samples in a WAV file, and their length. They are what is left.
    std::pair<std::string, std::uint32_t> read_sound_format() {
        read_type("SoundEffectReader", "sound");
        const std::string format{take(take_u32())};
        const std::uint32_t size = take_u32();
        return {"RIFF" + little_endian(20 + format.size() + size, 4) + "WAVEfmt " + little_endian(format.size(), 4) +
                    format + "data" + little_endian(size, 4),
                size};
    }

    [[nodiscard]] std::size_t bytes_left() const { return rest_.size(); }

    /// 0 if it is not packed.
    std::size_t unpacked_size = 0;
    std::string unpacked;

private:
    void read_type(std::string_view reader, std::string_view noun) {
        constexpr std::uint32_t reader_limit = 256;
        const std::uint32_t count = take_varint();
        if (count > reader_limit) refuse_damaged();
        std::vector<std::string_view> readers;
        while (readers.size() < count) {
            readers.push_back(take(take_varint()));
            take_u32();
        }
        take_varint(); // shared resources, which come after the object
        const std::uint32_t chosen = take_varint();
        if (chosen < 1 || chosen > count) refuse_damaged();
        const std::string_view type = take_until(readers[chosen - 1], ',');
        if (!type.ends_with(reader)) refuse(fmt::format("it holds no {}, but {}", noun, excerpt(type)));
    }

    std::string_view take(std::size_t count) {
        if (count > rest_.size()) refuse_damaged();
        return std::exchange(rest_, rest_.substr(count)).substr(0, count);
    }
    std::uint8_t take_byte() { return static_cast<std::uint8_t>(take(1).front()); }
    std::uint32_t take_u32() {
        std::uint32_t number = 0;
        for (unsigned shift = 0; shift < 32; shift += 8) number |= std::uint32_t{take_byte()} << shift;
        return number;
    }
    std::uint32_t take_varint() {
        std::uint32_t number = 0;
        for (unsigned shift = 0; shift < 32; shift += 7) {
            const std::uint8_t byte = take_byte();
            number |= (byte & 0x7FU) << shift;
            if (byte < 0x80) return number;
        }
        refuse_damaged();
    }

    [[noreturn]] void refuse(std::string_view cause) const {
        throw Error{fmt::format(
            "{}: {}. Download the map again, or put the picture or the sound that it was made from beside it.", source_,
            cause)};
    }
    [[noreturn]] void refuse_damaged() const { refuse("the XNB is damaged or cut off"); }

    std::string_view rest_;
    std::string source_;
    unsigned flags_ = 0;
};

} // namespace

Image decode_xnb(std::string_view bytes, const std::string& source, const SizeCheck& check) {
    XnbReader reader{bytes, source};
    reader.unpack(texture_limit);
    return reader.read_texture(check);
}

std::size_t unpacked_size(const std::filesystem::path& file) try {
    return XnbReader{beginning_of(file), ""}.unpacked_size;
} catch (const Error&) {
    return 0;
}

WavBytes open_xnb_sound(const std::filesystem::path& file) {
    const bool is_packed = unpacked_size(file) != 0;
    const std::string bytes = is_packed ? read_bytes(file, packed_sound_limit) : beginning_of(file);
    XnbReader reader{bytes, file.string()};
    reader.unpack(packed_sound_limit);
    const auto format = reader.read_sound_format();
    const std::size_t samples_at = (is_packed ? reader.unpacked.size() : bytes.size()) - reader.bytes_left();
    const std::shared_ptr<std::istream> samples =
        is_packed ? std::shared_ptr<std::istream>{std::make_shared<std::istringstream>(std::move(reader.unpacked))}
                  : std::make_shared<std::ifstream>(file, std::ios::binary);
    const std::int64_t size = std::ssize(format.first) + format.second;
    return {size, [=, head = format.first](std::int64_t at, std::span<char> to) {
                if (at < 0 || at >= size) return std::size_t{0};
                to = to.first(std::min(std::ssize(to), size - at));
                const std::size_t of_head = at < std::ssize(head) ? head.copy(to.data(), to.size(), at) : 0;
                if (of_head == to.size()) return of_head;
                samples->clear();
                samples->seekg(static_cast<std::streamoff>(samples_at + at + of_head - head.size()));
                return of_head + samples->read(&to[of_head], std::ssize(to.subspan(of_head))).gcount();
            }};
}

} // namespace steeple::host::published
