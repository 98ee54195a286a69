#include "level_tools/level_document.hpp"

#include "base/digest.hpp"
#include "base/durable_file.hpp"
#include "base/json.hpp"
#include "base/json_rewrite.hpp"
#include "base/strings.hpp"
#include "base/text_encoding.hpp"
#include "base/text_file.hpp"
#include "base/words.hpp"
#include "level/dressing.hpp"
#include "level/formats/level_text.hpp"

#include <fmt/format.h>

namespace steeple::host {
namespace fs = std::filesystem;
using nlohmann::json;
namespace {

/// With the line ends and the byte order mark of `old`.
std::string spelt_like(std::string_view old, std::string_view text) {
    std::string bytes = old.starts_with("\xEF\xBB\xBF") ? "\xEF\xBB\xBF" : "";
    const bool has_returns = old.find('\r') != std::string_view::npos;
    for (const char byte : text) {
        if (byte == '\n' && has_returns) bytes += '\r';
        bytes += byte;
    }
    return bytes;
}

int side_of_grid(std::size_t screens) {
    int side = 1;
    while (std::cmp_less(side * side, screens)) ++side;
    return side;
}

std::string checksum_of_files(std::string_view map, std::string_view settings) {
    return hex_word(checksum(map)) + hex_word(checksum(settings));
}

} // namespace

/// The files that the editing began from. What is written follows them wherever it can.
struct LevelDocument::Original {
    Original(Bytes files, const fs::path& map, const fs::path& settings) : bytes{std::move(files)} {
        settings_text = bytes.settings.empty() ? "{\n  \"format\": 1\n}\n" : decode_text(bytes.settings);
        content.settings = parse_json(settings_text, settings.string());
        const bool is_free = asks_for_free_layout(settings_text, settings.string()) == true;
        if (extension_of(map) == ".png") {
            LevelReading reading = read_map_png(bytes.map, map.string(), is_free);
            layout = reading.layout;
            parts.level = std::move(reading.level);
        } else {
            map_text = decode_text(bytes.map);
            parts = read_map_parts(map_text, map.string(), is_free);
        }
        content.tiles = parts.level.tiles;
        for (int screen = 0; screen < parts.level.screen_count(); ++screen) content.origins.emplace_back(screen);
    }

    [[nodiscard]] bool is_grid() const { return layout && layout->across > 1; }

    /// `level` has no tiles.
    [[nodiscard]] Bytes format(const Content& edited, Level level) const {
        Bytes out = bytes;
        if (edited.settings != content.settings)
            out.settings = spelt_like(bytes.settings, rewrite_json(settings_text, edited.settings));
        if (edited.tiles == content.tiles && edited.origins == content.origins) return out;
        level.tiles = edited.tiles;
        const int side = side_of_grid(edited.origins.size());
        out.map = layout ? format_map_png(level, is_grid() ? PictureLayout{side, side}
                                                           : PictureLayout{1, level.screen_count()})
                         : spelt_like(bytes.map, rewrite_map_text(parts, level, edited.origins));
        return out;
    }

    Bytes bytes;
    std::string map_text, settings_text;
    MapText parts;
    std::optional<PictureLayout> layout;
    Content content;
};

LevelDocument::LevelDocument(const fs::path& path, const fs::path& drafts) {
    const LevelFiles files{path};
    const Level loaded = load_level(path);
    settings_file_ = files.settings.empty() ? files.folder / "level.json" : files.settings;
    bare_.source = loaded.source;
    Bytes bytes = on_disk();
    disk_checksum_ = checksum_of_files(bytes.map, bytes.settings);

    // A draft is a line with the checksum that it began from and its map's size, and then its map and its settings.
    if (!drafts.empty())
        draft_file_ = drafts / (hex_word(checksum(fs::weakly_canonical(loaded.source).string())) + ".unsaved");
    if (std::error_code ignored; fs::exists(draft_file_, ignored)) {
        const std::string draft = read_bytes(draft_file_, 32 * mebibyte);
        std::string_view rest = draft;
        disk_checksum_ = take_until(rest, ' ');
        const auto map_size = parse_integer(take_until(rest, '\n'));
        if (!map_size || *map_size < 0 || *map_size > std::ssize(rest))
            throw Error{fmt::format("{}: the unsaved work on this level is damaged. Move that file away.",
                                    draft_file_.string())};
        bytes = {std::string{rest.substr(0, *map_size)}, std::string{rest.substr(*map_size)}};
        saved_at_.reset();
    }
    original_ = std::make_shared<const Original>(std::move(bytes), loaded.source, settings_file_);
    bare_.title = loaded.title;
    bare_.art = loaded.art;
    bare_.dressing = loaded.dressing;
    if (loaded.dressing) bare_.mod_data = loaded.dressing->mod_data;
    bare_.scripts = loaded.scripts;
    bare_.named_blocks = original_->parts.level.named_blocks;
    bare_.free_columns = original_->parts.level.free_columns;
    columns_ = bare_.columns();
    replace(original_->content);
    committed_ = now_;
}

LevelDocument::Bytes LevelDocument::on_disk() const {
    const auto read = [](const fs::path& file) {
        std::error_code ignored;
        return fs::exists(file, ignored) ? read_bytes(file) : "";
    };
    return {read(bare_.source), read(settings_file_)};
}

Level LevelDocument::level_of(const Content& content) const {
    Level level = bare_;
    level.tiles = content.tiles;
    apply_level_json(level, content.settings.dump(), settings_file_.filename().string());
    return level;
}

std::shared_ptr<const Level> LevelDocument::level() const {
    if (!level_) level_ = std::make_shared<const Level>(level_of(now_));
    return level_;
}

void LevelDocument::replace(Content content) {
    level_ = std::make_shared<const Level>(level_of(content));
    now_ = std::move(content);
}

MapTile LevelDocument::tile_for(const std::string& id, Colour colour) {
    if (original_->layout || id.starts_with("steeple.")) return MapTile{colour};
    auto& names = bare_.named_blocks;
    const auto index = std::ranges::find(names, id) - names.begin();
    if (index == std::ssize(names)) names.push_back(id);
    return MapTile::named(static_cast<std::uint16_t>(index));
}

void LevelDocument::paint(Point place, MapTile tile) {
    if (contains(place) && std::exchange(now_.tiles[place.y * columns_ + place.x], tile) != tile) level_.reset();
}

void LevelDocument::set_settings(json settings) {
    if (settings != now_.settings) replace({now_.tiles, std::move(settings), now_.origins});
}

void LevelDocument::arrange_screens(std::vector<std::optional<int>> order) {
    const std::shared_ptr<const Level> old = level();
    constexpr std::ptrdiff_t screen_size = std::ptrdiff_t{screen_columns} * screen_rows;
    const auto start_of = [&](int screen) {
        return old->tiles.begin() + static_cast<std::ptrdiff_t>(tile_index(*old, {screen}));
    };
    if (original_->is_grid()) { // which must stay square, and has empty screens to spare
        const auto is_blank = [&](std::optional<int> screen) {
            return !screen || std::count(start_of(*screen), start_of(*screen) + screen_size, MapTile{}) == screen_size;
        };
        if (order.size() > now_.origins.size() && is_blank(order.back())) order.pop_back();
        const auto side = static_cast<std::size_t>(side_of_grid(order.size()));
        order.resize(side * side);
    }
    if (old->is_free() || order.empty() || std::cmp_greater(order.size(), screen_limit))
        throw Error{fmt::format("A level has from 1 to {} screens, and a free one has 1.", screen_limit)};

    Content next{{}, now_.settings, {}};
    for (const std::optional<int> screen : order)
        next.origins.push_back(screen ? now_.origins.at(*screen) : std::nullopt);
    for (auto screen = order.rbegin(); screen != order.rend(); ++screen) {
        next.tiles.resize(next.tiles.size() + screen_size);
        if (*screen) std::copy_n(start_of(**screen), screen_size, next.tiles.end() - screen_size);
    }
    follow_screens(*old, order, next.tiles, next.settings);
    replace(std::move(next));
}

void LevelDocument::commit() {
    if (now_ == committed_) return;
    const auto& before = committed_.tiles;
    const auto [first, first_now] = std::mismatch(before.begin(), before.end(), now_.tiles.cbegin(), now_.tiles.cend());
    const auto last = std::mismatch(before.rbegin(), std::make_reverse_iterator(first), now_.tiles.crbegin(),
                                    std::make_reverse_iterator(first_now))
                          .first.base();
    steps_.resize(done_);
    if (saved_at_ > done_) saved_at_.reset();
    steps_.push_back({static_cast<std::size_t>(first - before.begin()),
                      static_cast<std::size_t>(before.end() - last),
                      {{first, last}, committed_.settings, committed_.origins}});
    ++done_;
    committed_ = now_;
}

void LevelDocument::roll_back() {
    if (now_ != committed_) level_.reset();
    now_ = committed_;
}

void LevelDocument::apply(Step& step) {
    const auto first = now_.tiles.begin() + static_cast<std::ptrdiff_t>(step.same_before),
               last = now_.tiles.end() - static_cast<std::ptrdiff_t>(step.same_after);
    const std::vector<MapTile> tiles = std::exchange(step.other.tiles, {first, last});
    now_.tiles.insert(now_.tiles.erase(first, last), tiles.begin(), tiles.end());
    std::swap(now_.settings, step.other.settings);
    std::swap(now_.origins, step.other.origins);
    committed_ = now_;
    level_.reset();
}

bool LevelDocument::undo() {
    commit();
    if (done_ == 0) return false;
    apply(steps_[--done_]);
    return true;
}

bool LevelDocument::redo() {
    commit();
    if (done_ == steps_.size()) return false;
    apply(steps_[done_++]);
    return true;
}

bool LevelDocument::has_changed_on_disk() const {
    const Bytes bytes = on_disk();
    return checksum_of_files(bytes.map, bytes.settings) != disk_checksum_;
}

void LevelDocument::save() {
    commit();
    const Bytes old = on_disk(), bytes = original_->format(now_, bare_);
    static_cast<void>(Original{bytes, bare_.source, settings_file_}); // what cannot be read back must not be written
    if (bytes.map != old.map) write_durably(fs::weakly_canonical(bare_.source), bytes.map);
    disk_checksum_ = checksum_of_files(bytes.map, old.settings);
    if (std::error_code ignored; bytes.settings.empty())
        fs::remove(settings_file_, ignored);
    else if (bytes.settings != old.settings)
        write_durably(fs::weakly_canonical(settings_file_), bytes.settings);
    disk_checksum_ = checksum_of_files(bytes.map, bytes.settings);
    saved_at_ = done_;
}

std::function<void()> LevelDocument::draft_job() const {
    if (!is_modified() || draft_file_.empty())
        return [file = draft_file_] {
            std::error_code ignored;
            fs::remove(file, ignored);
        };
    return [file = draft_file_, original = original_, content = committed_, bare = bare_, began_from = disk_checksum_] {
        const Bytes bytes = original->format(content, bare);
        write_durably(file, fmt::format("{} {}\n{}{}", began_from, bytes.map.size(), bytes.map, bytes.settings));
    };
}

void LevelDocument::discard_draft() const {
    std::error_code ignored;
    fs::remove(draft_file_, ignored);
}

} // namespace steeple::host
