#include "support/picture_files.hpp"

#include <lz4.h>
#include <zlib.h>

namespace steeple::test {
namespace {

std::string little_endian(std::size_t number) {
    return {static_cast<char>(number), static_cast<char>(number >> 8U), static_cast<char>(number >> 16U),
            static_cast<char>(number >> 24U)};
}

std::string big_endian(std::size_t number) {
    const std::string bytes = little_endian(number);
    return {bytes.rbegin(), bytes.rend()};
}

std::string varint(std::size_t number) {
    return number < 0x80 ? std::string{static_cast<char>(number)}
                         : static_cast<char>(number | 0x80U) + varint(number >> 7U);
}

/// What a clear pixel becomes where there is no alpha channel.
constexpr Rgba key{77, 77, 77, 0};

std::vector<unsigned> samples_of(Rgba pixel, const PngForm& form, std::vector<Rgba>& palette) {
    if (pixel.alpha == 0) pixel = key;
    switch (form.colours) {
    case PngColours::grey: return {pixel.red};
    case PngColours::grey_alpha: return {pixel.red, pixel.alpha};
    case PngColours::rgb: return {pixel.red, pixel.green, pixel.blue};
    case PngColours::rgba: return {pixel.red, pixel.green, pixel.blue, pixel.alpha};
    case PngColours::palette: break;
    }
    const auto index = std::find(palette.begin(), palette.end(), pixel) - palette.begin();
    if (index == std::ssize(palette)) palette.push_back(pixel);
    return {static_cast<unsigned>(index)};
}

std::string pack_row(const std::vector<unsigned>& samples, int depth) {
    std::string row{'\0'};
    int spare_bits = 0;
    for (const unsigned sample : samples) {
        if (depth >= 8) {
            row.append(depth / 8, static_cast<char>(sample));
            continue;
        }
        if (spare_bits == 0) row += '\0';
        spare_bits = (spare_bits + 8 - depth) % 8;
        row.back() = static_cast<char>(static_cast<std::uint8_t>(row.back()) | sample << spare_bits);
    }
    return row;
}

std::string colour_chunks(const PngForm& form, const std::vector<Rgba>& palette) {
    std::string colours;
    std::string transparency;
    for (const Rgba entry : palette) {
        for (const std::uint8_t channel : {entry.red, entry.green, entry.blue}) colours += static_cast<char>(channel);
        transparency += static_cast<char>(entry.alpha);
    }
    const std::string sample{form.depth == 16 ? static_cast<char>(key.red) : '\0', static_cast<char>(key.red)};
    if (form.colours == PngColours::grey) transparency = sample;
    if (form.colours == PngColours::rgb) transparency = sample + sample + sample;
    return (colours.empty() ? "" : png_chunk("PLTE", colours)) +
           (form.keyed && !transparency.empty() ? png_chunk("tRNS", transparency) : "");
}

} // namespace

Image clear_image(int width, int height) {
    return {width, height, std::vector<Rgba>(static_cast<std::size_t>(width) * height, {0, 0, 0, 0})};
}

std::string png_chunk(std::string_view type, std::string_view data) {
    const std::string body = std::string{type}.append(data);
    return big_endian(data.size()) + body +
           big_endian(crc32_z(0, reinterpret_cast<const Bytef*>(body.data()), body.size()));
}

std::string deflate(std::string_view bytes) {
    uLongf size = compressBound(bytes.size());
    std::string packed(size, '\0');
    compress(reinterpret_cast<Bytef*>(packed.data()), &size, reinterpret_cast<const Bytef*>(bytes.data()),
             bytes.size());
    return packed.substr(0, size);
}

std::string png_of_rows(std::uint32_t width, std::uint32_t height, std::string_view rows, const PngForm& form) {
    const std::string header = big_endian(width) + big_endian(height) + static_cast<char>(form.depth) +
                               static_cast<char>(form.colours) + '\0' + '\0' + static_cast<char>(form.interlaced);
    return "\x89PNG\r\n\x1A\n" + png_chunk("IHDR", header) + form.extra + png_chunk("IDAT", deflate(rows)) +
           png_chunk("IEND", "");
}

std::string png_of(const Image& image, const PngForm& form) {
    struct Pass {
        int x, y, across, down;
    };
    const std::vector<Pass> adam7{{0, 0, 8, 8}, {4, 0, 8, 8}, {0, 4, 4, 8}, {2, 0, 4, 4},
                                  {0, 2, 2, 4}, {1, 0, 2, 2}, {0, 1, 1, 2}};
    std::vector<Rgba> palette;
    std::string rows;
    for (const Pass pass : form.interlaced ? adam7 : std::vector<Pass>{{0, 0, 1, 1}}) {
        for (int y = pass.y; y < image.height; y += pass.down) {
            std::vector<unsigned> samples;
            for (int x = pass.x; x < image.width; x += pass.across)
                for (const unsigned sample : samples_of(image.pixels[y * image.width + x], form, palette))
                    samples.push_back(sample);
            rows += pack_row(samples, form.depth);
        }
    }
    PngForm whole = form;
    whole.extra += colour_chunks(form, palette);
    return png_of_rows(image.width, image.height, rows, whole);
}

namespace {

/// One verbatim block, in which every main symbol has 9 bits and the only matches repeat the last four bytes.
std::string lzx_frames(std::string_view body) {
    std::string frames, frame;
    unsigned word = 1;
    const auto put = [&](std::size_t value, int bits) {
        while (bits-- > 0) {
            word = word << 1U | (value >> bits & 1U);
            if (word >> 16U != 0) frame += little_endian(std::exchange(word, 1)).substr(0, 2);
        }
    };
    put(1, 4);
    put(body.size(), 24);
    for (const auto& [count, is_used] : {std::pair{256, true}, {256, true}, {249, false}}) {
        for (int symbol = 0; symbol < 20; ++symbol) put(symbol == 0 || symbol == 8 ? 1 : 0, 4);
        for (int i = 0; i < count; ++i) put(is_used ? 1 : 0, 1);
    }
    for (std::size_t begun = 0; begun < body.size(); begun += 32768) {
        const std::size_t end = std::min(begun + 32768, body.size());
        for (std::size_t at = begun; at < end;) {
            const bool repeats = at >= 4 && at + 8 <= end && body.substr(at, 8) == body.substr(at - 4, 8);
            repeats ? put((256 + 5 * 8 + 6) << 1U, 10) : put(static_cast<std::uint8_t>(body[at]), 9);
            at += repeats ? 8 : 1;
        }
        while (word != 1) put(0, 1);
        if (end - begun != 32768) frames += '\xFF' + big_endian(end - begun).substr(2);
        frames += big_endian(frame.size()).substr(2) + frame;
        frame.clear();
    }
    return frames + std::string(5, '\0');
}

std::string xnb_holding(const std::string& object, const XnbForm& form) {
    std::string body =
        varint(1) + varint(form.reader.size()) + form.reader + little_endian(0) + varint(0) + varint(1) + object;
    if ((form.flags & 0x80U) != 0) body = little_endian(body.size()) + lzx_frames(body);
    if ((form.flags & 0x40U) != 0) {
        std::string packed(LZ4_compressBound(static_cast<int>(body.size())), '\0');
        packed.resize(LZ4_compress_default(body.data(), packed.data(), static_cast<int>(body.size()),
                                           static_cast<int>(packed.size())));
        body = little_endian(body.size()) + packed;
    }
    return std::string{"XNBw\5"} + static_cast<char>(form.flags) + little_endian(body.size() + 10) + body;
}

} // namespace

std::string xnb_of_texture(int width, int height, std::string_view stored, const XnbForm& form) {
    return xnb_holding(little_endian(form.format) + little_endian(width) + little_endian(height) + little_endian(1) +
                           little_endian(stored.size()) + std::string{stored},
                       form);
}

std::string xnb_of(const Image& image, const XnbForm& form) {
    std::vector<Rgba> pixels = image.pixels;
    for (Rgba& pixel : pixels)
        if (pixel.alpha != 255)
            for (std::uint8_t* channel : {&pixel.red, &pixel.green, &pixel.blue})
                *channel = static_cast<std::uint8_t>(*channel * pixel.alpha / 255);
    return xnb_of_texture(image.width, image.height, {reinterpret_cast<const char*>(pixels.data()), 4 * pixels.size()},
                          form);
}

std::string xnb_of_sound(std::string_view samples, int channels, int bits, std::uint8_t flags) {
    const std::size_t frame = channels * bits / 8;
    const std::string format = little_endian(1 + 65536 * channels) + little_endian(44100) +
                               little_endian(44100 * frame) + little_endian(frame + std::size_t{65536} * bits) +
                               std::string(2, '\0');
    return xnb_holding(little_endian(format.size()) + format + little_endian(samples.size()) + std::string{samples} +
                           std::string(12, '\0'),
                       {.flags = flags, .reader = "Microsoft.Xna.Framework.Content.SoundEffectReader"});
}

} // namespace steeple::test
