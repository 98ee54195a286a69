#include "level/formats/picture.hpp"

#include "base/text_file.hpp"

#include <fmt/format.h>
#include <spng.h>

namespace steeple::host {
namespace {

using PngContext = std::unique_ptr<spng_ctx, decltype(&spng_ctx_free)>;

} // namespace

Image decode_png(std::string_view bytes, const std::string& source, const SizeCheck& check) {
    if (!bytes.starts_with("\x89PNG"))
        throw Error{fmt::format("{}: this is not a PNG file, whatever its name. Export it as PNG.", source)};
    const auto require = [&](int error) {
        if (error != 0)
            throw Error{fmt::format("{}: this is not a whole PNG file: it is damaged or cut off ({}). Export it again "
                                    "from the paint program.",
                                    source, spng_strerror(error))};
    };
    // The chunks have checksums of their own, and some encoders get the inner one wrong.
    const PngContext png{spng_ctx_new(SPNG_CTX_IGNORE_ADLER32), spng_ctx_free};
    spng_ihdr header{};
    require(spng_set_chunk_limits(png.get(), 64 * mebibyte, 64 * mebibyte)); // for text and profiles, once inflated
    require(spng_set_png_buffer(png.get(), bytes.data(), bytes.size()));
    require(spng_get_ihdr(png.get(), &header));
    check(header.width, header.height);
    Image image{static_cast<std::int32_t>(header.width), static_cast<std::int32_t>(header.height),
                std::vector<Rgba>(std::size_t{header.width} * header.height)};
    require(spng_decode_image(png.get(), image.pixels.data(), image.pixels.size() * sizeof(Rgba), SPNG_FMT_RGBA8,
                              SPNG_DECODE_TRNS));
    require(spng_decode_chunks(png.get()));
    return image;
}

std::string encode_png(const Image& image) {
    std::string bytes;
    const auto append = [](spng_ctx* /*png*/, void* to, void* data, std::size_t size) {
        static_cast<std::string*>(to)->append(static_cast<const char*>(data), size);
        return 0;
    };
    const PngContext png{spng_ctx_new(SPNG_CTX_ENCODER), spng_ctx_free};
    spng_ihdr header{static_cast<std::uint32_t>(image.width),
                     static_cast<std::uint32_t>(image.height),
                     8,
                     SPNG_COLOR_TYPE_TRUECOLOR_ALPHA,
                     0,
                     0,
                     0};
    if (spng_set_png_stream(png.get(), append, &bytes) != 0 || spng_set_ihdr(png.get(), &header) != 0 ||
        spng_encode_image(png.get(), image.pixels.data(), image.pixels.size() * sizeof(Rgba), SPNG_FMT_PNG,
                          SPNG_ENCODE_FINALIZE) != 0)
        throw std::bad_alloc{};
    return bytes;
}

} // namespace steeple::host
