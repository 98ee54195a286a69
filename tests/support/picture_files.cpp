#include "support/picture_files.hpp"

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

std::string xnb_of(const Image& image, const XnbForm& form) {
    std::string body = varint(1) + varint(form.reader.size()) + form.reader + little_endian(0) + varint(0) + varint(1);
    body += little_endian(form.format) + little_endian(image.width) + little_endian(image.height) + little_endian(1) +
            little_endian(image.pixels.size() * 4);
    for (const Rgba pixel : image.pixels) {
        for (const int channel : {pixel.red, pixel.green, pixel.blue})
            body += static_cast<char>(channel * pixel.alpha / 255);
        body += static_cast<char>(pixel.alpha);
    }
    return std::string{"XNBw\5"} + static_cast<char>(form.flags) + little_endian(body.size() + 10) + body;
}

} // namespace steeple::test
