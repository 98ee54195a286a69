// The pictures of mods' blocks, each the asset blocks/ID.png: square frames, one above another, that tile the level.
#pragma once

#include "frontend/draw/font.hpp"

#include <steeple/assets.hpp>
#include <steeple/look.hpp>

#include <map>

namespace steeple::host {

class BlockArt {
public:
    BlockArt() = default;
    /// Throws an Error for a picture that is damaged, or is not whole frames of whole tiles.
    explicit BlockArt(Assets assets);

    /// Over a map's own art it draws only the blocks that come and go, which that art cannot show.
    void draw(Canvas& canvas, const Font& font, const Shot& shot) const;

private:
    std::map<std::string, std::shared_ptr<const Image>, std::less<>> pictures_;
};

} // namespace steeple::host
