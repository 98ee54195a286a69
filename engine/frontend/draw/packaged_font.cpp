#include "frontend/draw/packaged_font.hpp"

#include <steeple/paths.hpp>

#include <ft2build.h>
#include FT_FREETYPE_H
#include <zlib.h>

#include <map>

namespace steeple::host {
namespace {

constexpr int baseline = 7;

/// FreeType would unpack the file again for each character.
std::vector<FT_Byte> unpack_font(const char* name) {
    std::vector<FT_Byte> bytes;
    for (const std::filesystem::path& folder :
         {assets_folder() / "fonts", std::filesystem::path{STEEPLE_FONT_FOLDER}}) {
        const std::unique_ptr<gzFile_s, int (*)(gzFile)> file{gzopen((folder / name).string().c_str(), "rb"), gzclose};
        if (!file) continue;
        bytes.resize(std::size_t{8} << 20U);
        bytes.resize(static_cast<std::size_t>(
            std::max(gzread(file.get(), bytes.data(), static_cast<unsigned>(bytes.size())), 0)));
        break;
    }
    return bytes;
}

} // namespace

struct PackagedFont::Faces {
    Faces() { FT_Init_FreeType(&library); }
    Faces(const Faces&) = delete;
    ~Faces() { FT_Done_FreeType(library); }

    /// Null if it cannot be read.
    FT_Face open(const char* name) {
        const auto [entry, is_new] = by_name.try_emplace(name);
        auto& [bytes, face] = entry->second;
        if (!is_new) return face;
        bytes = unpack_font(name);
        if (FT_New_Memory_Face(library, bytes.data(), static_cast<FT_Long>(bytes.size()), 0, &face) != 0 ||
            FT_Select_Size(face, 0) != 0)
            face = nullptr;
        return face;
    }

    FT_Library library = nullptr;
    std::map<std::string, std::pair<std::vector<FT_Byte>, FT_Face>> by_name;
};

PackagedFont::PackagedFont() = default;
PackagedFont::~PackagedFont() = default;

std::optional<Glyph> PackagedFont::find(char32_t character) {
    if (!faces_) faces_ = std::make_unique<Faces>();
    FT_Face face = character >= 0xA0 ? faces_->open(is_wide(character) ? "b12.pcf.gz" : "b10.pcf.gz") : nullptr;
    if (face == nullptr || FT_Get_Char_Index(face, character) == 0 ||
        FT_Load_Char(face, character, FT_LOAD_DEFAULT) != 0)
        return {};
    const FT_GlyphSlotRec& drawn = *face->glyph;
    // The narrow characters fill their cells, and would run together.
    Glyph glyph{static_cast<int>(drawn.advance.x / 64) + (is_wide(character) ? 0 : 1), {}};
    for (int y = 0; y < static_cast<int>(drawn.bitmap.rows); ++y)
        for (int x = 0; x < static_cast<int>(drawn.bitmap.width); ++x)
            if ((drawn.bitmap.buffer[y * drawn.bitmap.pitch + x / 8] << x % 8 & 0x80) != 0)
                glyph.dots.push_back({drawn.bitmap_left + x, baseline - drawn.bitmap_top + y});
    return glyph;
}

} // namespace steeple::host
