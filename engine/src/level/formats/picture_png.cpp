// stb_image decodes. It checks no checksum and inflates without limit, so the chunks are vetted here first.
#include "level/formats/picture.hpp"

#include <fmt/format.h>
#include <stb_image.h>
#include <stb_image_write.h>

namespace steeple::host {
namespace {

constexpr std::string_view signature = "\x89PNG\r\n\x1A\n";

std::uint32_t big_endian(std::string_view bytes) {
    std::uint32_t number = 0;
    for (const char byte : bytes.substr(0, 4)) number = number << 8U | static_cast<std::uint8_t>(byte);
    return number;
}

std::uint32_t crc32(std::string_view bytes) {
    static constexpr auto table = [] {
        std::array<std::uint32_t, 256> remainders{};
        for (std::uint32_t byte = 0; byte < remainders.size(); ++byte) {
            std::uint32_t& rest = remainders[byte] = byte;
            for (int bit = 0; bit < 8; ++bit) rest = rest >> 1U ^ ((rest & 1U) != 0 ? 0xEDB88320U : 0);
        }
        return remainders;
    }();
    std::uint32_t crc = UINT32_MAX;
    for (const char byte : bytes) crc = table[(crc ^ static_cast<std::uint8_t>(byte)) & 0xFFU] ^ crc >> 8U;
    return ~crc;
}

struct Contents {
    std::int64_t width = 0;
    std::int64_t height = 0;
    /// The pixels, still deflated.
    std::string data;
    /// The file with only the chunks that decide its pixels.
    std::string essentials{signature};
};

/// Nothing if the file is cut off or damaged.
std::optional<Contents> read_chunks(std::string_view rest) {
    constexpr std::size_t framing = 12;
    Contents contents;
    while (rest.size() >= framing && big_endian(rest) <= rest.size() - framing) {
        const std::string_view chunk = rest.substr(0, big_endian(rest) + framing);
        const std::string_view type = chunk.substr(4, 4);
        const std::string_view data = chunk.substr(8, chunk.size() - framing);
        rest.remove_prefix(chunk.size());
        const bool is_optional = type.front() >= 'a' && type != "tRNS";
        if (is_optional) continue;
        if (crc32(chunk.substr(4, chunk.size() - 8)) != big_endian(chunk.substr(chunk.size() - 4))) break;
        if ((type == "IHDR") != (contents.width == 0)) break;
        if (type == "IHDR" && data.size() == 13) {
            contents.width = big_endian(data);
            contents.height = big_endian(data.substr(4));
        }
        if (contents.width == 0 || contents.height == 0) break;
        if (type == "IDAT") contents.data += data;
        if (type != "IDAT" || !data.empty()) contents.essentials += chunk;
        if (type == "IEND") return contents;
    }
    return std::nullopt;
}

/// Deflate gains at most 1,032 to 1, so only a long stream needs the trial.
bool inflates_within_reason(const Contents& contents) {
    constexpr std::size_t harmless = 16384;
    if (contents.data.size() <= harmless) return true;
    // At most 8 bytes to a pixel, and a filter byte to a row of each interlacing pass.
    const auto room = static_cast<int>((contents.width * 8 + 16) * contents.height);
    const auto rows = std::make_unique_for_overwrite<char[]>(room);
    return stbi_zlib_decode_buffer(rows.get(), room, contents.data.data(), static_cast<int>(contents.data.size())) >= 0;
}

} // namespace

Image decode_png(std::string_view bytes, const std::string& source, const SizeCheck& check) {
    // stb_image would also take a JPEG under this name, whose colours are not exact.
    if (!bytes.starts_with(signature.substr(0, 4)))
        throw Error{fmt::format("{}: this is not a PNG file, whatever its name. Export it as PNG.", source)};
    const auto damaged = [&] {
        return Error{fmt::format("{}: the PNG is damaged or cut off. Export it again from the paint program.", source)};
    };
    const auto contents = bytes.starts_with(signature) ? read_chunks(bytes.substr(signature.size())) : std::nullopt;
    if (!contents) throw damaged();
    check(contents->width, contents->height);
    if (!inflates_within_reason(*contents)) throw damaged();

    Image image;
    const std::unique_ptr<stbi_uc, void (*)(void*)> decoded{
        stbi_load_from_memory(reinterpret_cast<const stbi_uc*>(contents->essentials.data()),
                              static_cast<int>(contents->essentials.size()), &image.width, &image.height, nullptr,
                              sizeof(Rgba)),
        stbi_image_free};
    if (!decoded) throw damaged();
    const auto* first = reinterpret_cast<const Rgba*>(decoded.get());
    image.pixels.assign(first, first + std::ptrdiff_t{image.width} * image.height);
    return image;
}

std::string encode_png(const Image& image) {
    std::string bytes;
    const auto append = [](void* to, void* data, int size) {
        static_cast<std::string*>(to)->append(static_cast<const char*>(data), static_cast<std::size_t>(size));
    };
    if (stbi_write_png_to_func(append, &bytes, image.width, image.height, sizeof(Rgba), image.pixels.data(), 0) == 0)
        throw std::bad_alloc{};
    return bytes;
}

} // namespace steeple::host
