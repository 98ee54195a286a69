// XNA's compiled textures, in which Jump King's maps are published.
#include "base/strings.hpp"
#include "level/formats/picture.hpp"

#include <fmt/format.h>

#include <cstring>

namespace steeple::host {
namespace {

class XnbReader {
public:
    XnbReader(std::string_view bytes, const std::string& source) : rest_{bytes}, source_{source} {}

    Image read(const SizeCheck& check) {
        read_header();
        read_type();
        const std::uint32_t format = take_u32();
        if (format >= 4 && format <= 6) refuse(fmt::format("the texture is compressed as DXT{}", 2 * format - 7));
        if (format != 0) refuse(fmt::format("the texture is in surface format {}, and not in RGBA", format));
        const std::int64_t width = take_u32();
        const std::int64_t height = take_u32();
        if (width == 0 || height == 0 || take_u32() == 0) refuse_damaged();
        check(width, height);
        const std::string_view rows = take(take_u32());
        if (std::ssize(rows) != width * height * std::int64_t{sizeof(Rgba)}) refuse_damaged();

        Image image{static_cast<std::int32_t>(width), static_cast<std::int32_t>(height),
                    std::vector<Rgba>(rows.size() / sizeof(Rgba))};
        std::memcpy(image.pixels.data(), rows.data(), rows.size());
        for (Rgba& pixel : image.pixels) {
            if (pixel.alpha == 0 || pixel.alpha == 255) continue;
            for (std::uint8_t* channel : {&pixel.red, &pixel.green, &pixel.blue})
                *channel = static_cast<std::uint8_t>(std::min((*channel * 255 + pixel.alpha / 2) / pixel.alpha, 255));
        }
        return image;
    }

private:
    void read_header() {
        if (!rest_.starts_with("XNB")) refuse("this is not an XNB file, whatever its name");
        take(4); // with the platform's letter
        if (const int version = take_byte(); version != 5)
            refuse(fmt::format("this is version {} of XNB, and Steeple reads version 5", version));
        const std::uint8_t flags = take_byte();
        if ((flags & 0x80U) != 0) refuse("the file is compressed with LZX");
        if ((flags & 0x40U) != 0) refuse("the file is compressed with LZ4");
        take_u32(); // the file's size, which the pixels' own length makes needless
    }

    void read_type() {
        constexpr std::uint32_t reader_limit = 256;
        const std::uint32_t count = take_varint();
        if (count > reader_limit) refuse_damaged();
        std::vector<std::string_view> readers;
        while (readers.size() < count) {
            readers.push_back(take(take_varint()));
            take_u32();
        }
        take_varint(); // shared resources, which come after the texture
        const std::uint32_t chosen = take_varint();
        if (chosen < 1 || chosen > count) refuse_damaged();
        const std::string_view type = take_until(readers[chosen - 1], ',');
        if (!type.ends_with("Texture2DReader")) refuse(fmt::format("it holds no texture, but {}", excerpt(type)));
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
        throw Error{fmt::format("{}: {}. Use the PNG that it was made from.", source_, cause)};
    }
    [[noreturn]] void refuse_damaged() const { refuse("the XNB is damaged or cut off"); }

    std::string_view rest_;
    const std::string& source_;
};

} // namespace

Image decode_xnb(std::string_view bytes, const std::string& source, const SizeCheck& check) {
    return XnbReader{bytes, source}.read(check);
}

} // namespace steeple::host
