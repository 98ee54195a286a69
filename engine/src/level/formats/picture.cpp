#include "level/formats/picture.hpp"

#include "base/text_file.hpp"
#include "level/level_files.hpp"

#include <fmt/format.h>

namespace steeple::host {

Image load_picture(const std::filesystem::path& file, const SizeCheck& check) {
    return (extension_of(file) == ".xnb" ? decode_xnb : decode_png)(read_bytes(file), file.string(), check);
}

SizeCheck sides_within(std::int64_t limit, std::string name) {
    return [=](std::int64_t width, std::int64_t height) {
        if (std::min(width, height) < 1 || std::max(width, height) > limit)
            throw Error{fmt::format("{}: the picture is {} x {} pixels. Make each side from 1 to {}.", name, width,
                                    height, limit)};
    };
}

} // namespace steeple::host
