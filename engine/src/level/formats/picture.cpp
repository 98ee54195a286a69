#include "level/formats/picture.hpp"

#include "base/text_file.hpp"
#include "level/level_files.hpp"
#include "published/xnb.hpp"

#include <fmt/format.h>

namespace steeple::host {

Image load_picture(const std::filesystem::path& file, const SizeCheck& check) {
    if (extension_of(file) != ".xnb") return decode_png(read_bytes(file), file.string(), check);
    return published::decode_xnb(read_bytes(file, published::texture_limit), file.string(), check);
}

SizeCheck sides_within(std::int64_t limit, std::string name) {
    return [=](std::int64_t width, std::int64_t height) {
        if (std::min(width, height) < 1 || std::max(width, height) > limit)
            throw Error{fmt::format("{}: the picture is {} x {} pixels. Make each side from 1 to {}.", name, width,
                                    height, limit)};
    };
}

Image load_dressing_picture(const std::filesystem::path& file, std::int64_t room) {
    return load_picture(file, [&](std::int64_t width, std::int64_t height) {
        sides_within(8192, file.string())(width, height);
        if (width * height > room)
            throw Error{fmt::format("{}: with it, a screen's pictures pass the limit of 128 MiB. Make them smaller.",
                                    file.string())};
    });
}

} // namespace steeple::host
