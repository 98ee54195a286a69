// XNA's compiled textures and sounds, in which maps are published. Each function throws an Error that begins with the
// file's name.
#pragma once

#include "base/text_file.hpp"
#include "level/formats/picture.hpp"

namespace steeple::host::published {

/// Of a file, packed or unpacked. The first holds 4,096 x 4,096 pixels, and the second is only for a packed sound.
inline constexpr std::size_t texture_limit = 96 * mebibyte, packed_sound_limit = 96 * mebibyte;

/// With the premultiplication of its alpha undone.
Image decode_xnb(std::string_view bytes, const std::string& source, const SizeCheck& check);

/// A sound, as the bytes of a WAV file. One that is not packed stays on the disk.
struct WavBytes {
    std::int64_t size = 0;
    /// Gives how many it has filled in, from that place on.
    std::function<std::size_t(std::int64_t, std::span<char>)> read;
};
WavBytes open_xnb_sound(const std::filesystem::path& file);
/// The memory that opening it takes. 0 for any file but a packed XNB. This one does not throw.
std::size_t unpacked_size(const std::filesystem::path& file);

} // namespace steeple::host::published
