// Writes PNG and XNB files byte by byte, in the forms that paint programs and XNA give them.
#pragma once

#include <steeple/presentation.hpp>

namespace steeple::test {

Image clear_image(int width, int height);

enum class PngColours { grey = 0, rgb = 2, palette = 3, grey_alpha = 4, rgba = 6 };

struct PngForm {
    PngColours colours = PngColours::rgba;
    int depth = 8;
    bool interlaced = false;
    /// Without an alpha channel, clear pixels take a colour of their own. This says whether it is marked transparent.
    bool keyed = true;
    /// Whole chunks, to go after the header.
    std::string extra = {};
};

std::string png_chunk(std::string_view type, std::string_view data);
std::string deflate(std::string_view bytes);
/// `rows` are as they are before deflating, each after its filter byte.
std::string png_of_rows(std::uint32_t width, std::uint32_t height, std::string_view rows, const PngForm& form = {});
std::string png_of(const Image& image, const PngForm& form = {});

struct XnbForm {
    std::uint8_t flags = 0;
    std::uint32_t format = 0;
    std::string reader = "Microsoft.Xna.Framework.Content.Texture2DReader, Microsoft.Xna.Framework.Graphics, "
                         "Version=4.0.0.0, Culture=neutral, PublicKeyToken=0123456789abcdef";
};

/// These three pack the file as its flags say. The first premultiplies the alpha.
std::string xnb_of(const Image& image, const XnbForm& form = {});
std::string xnb_of_texture(int width, int height, std::string_view stored, const XnbForm& form);
/// `samples` are PCM of that many bits, at 44,100 Hz.
std::string xnb_of_sound(std::string_view samples, int channels, int bits, std::uint8_t flags = 0);

} // namespace steeple::test
