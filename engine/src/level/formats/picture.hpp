// Picture files: PNG, and XNA's textures. Each function throws an Error that begins with the file's name.
#pragma once

#include <steeple/presentation.hpp>

namespace steeple::host {

/// Is given a picture's size before any memory is spent on its pixels, and throws to refuse it. It must refuse any
/// that is too large.
using SizeCheck = std::function<void(std::int64_t width, std::int64_t height)>;
SizeCheck sides_within(std::int64_t limit, std::string name);

/// Of any bit depth and colour type. The numbers are taken as stored: gamma and colour profiles are ignored.
Image decode_png(std::string_view bytes, const std::string& source, const SizeCheck& check);
/// Goes by the file's extension.
Image load_picture(const std::filesystem::path& file, const SizeCheck& check);
/// One layer of a screen's art.
inline Image load_screen_art(const std::filesystem::path& file) {
    return load_picture(file, sides_within(2048, file.string()));
}

/// The pictures of one screen's dressing may have this many pixels together: 128 MiB.
inline constexpr std::int64_t dressing_pixel_limit = std::int64_t{1} << 25U;
/// One of those. `room` is how many pixels are left.
Image load_dressing_picture(const std::filesystem::path& file, std::int64_t room);

std::string encode_png(const Image& image);

} // namespace steeple::host
