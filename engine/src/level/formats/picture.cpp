#include "level/formats/picture.hpp"

#include "base/text_file.hpp"
#include "level/level_files.hpp"

#include <fmt/format.h>

namespace steeple::host {

Image load_picture(const std::filesystem::path& file, const SizeCheck& check) {
    return (extension_of(file) == ".xnb" ? decode_xnb : decode_png)(read_bytes(file), file.string(), check);
}

Image load_screen_art(const std::filesystem::path& file) {
    return load_picture(file, [&](std::int64_t width, std::int64_t height) {
        constexpr std::int64_t side_limit = 2048;
        if (std::max(width, height) > side_limit)
            throw Error{fmt::format("{}: the picture is {} x {} pixels, and the limit is {} a side. Make it 480 x 360.",
                                    file.string(), width, height, side_limit)};
    });
}

} // namespace steeple::host
