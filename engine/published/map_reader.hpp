// What the readers of a map's folder share.
#pragma once

#include "level/dressing.hpp"
#include "published/xml.hpp"

#include <nlohmann/json.hpp>

#include <set>

namespace steeple::host::published {

/// Files are named by their paths from the map's folder, in any letter case, and are noted as used when asked for.
class MapReader {
public:
    using Read = std::function<void(const Element& root)>;

    MapReader(Level& its_level, const std::filesystem::path& folder);

    /// Does nothing if the file is not there. An Error that comes of it is a warning, and ends only that file.
    void read(const std::string& name, const Read& read_root);
    /// The same for each XML file in a folder.
    void read_each(const std::string& folder, const Read& read_root);
    /// The same for files that are about one screen, whose number ends their names. Those of no screen are passed over.
    void read_screens(const std::string& folder, const std::function<void(const Element&, int screen)>& read_root);

    /// These three take a name without its extension, and give an empty path if there is no such file.
    std::filesystem::path find(const std::string& name, std::initializer_list<const char*> extensions);
    std::filesystem::path find_picture(const std::string& name) { return find(name, {".png", ".xnb"}); }
    std::filesystem::path find_sound(const std::string& name) { return find(name, {".ogg", ".wav", ".flac", ".xnb"}); }
    /// Gives `found` back. If that is empty, it notes that the file is missing.
    std::filesystem::path expect(std::filesystem::path found, const std::string& name);
    std::filesystem::path picture(const std::string& name) { return expect(find_picture(name), name); }
    std::filesystem::path sound(const std::string& name) { return expect(find_sound(name), name); }
    /// A picture for a mod to draw: its "picture", and the "width" and "height" of a cell. Empty if it cannot be read.
    nlohmann::json sprite(const std::filesystem::path& file, int columns = 1, int rows = 1);

    /// From 0. Empty for a screen that the map lacks, which is where makers park things.
    [[nodiscard]] std::optional<int> screen(std::optional<std::int64_t> number) const;
    /// Of a list of numbers.
    [[nodiscard]] std::set<int> screens(const Element& list) const;
    void warn(std::string warning);
    /// Gives the level what has been read.
    void finish();

    Level& level;
    Dressing dressing;
    /// By the id of the mod that it is for.
    nlohmann::json data = nlohmann::json::object();

private:
    [[nodiscard]] std::vector<std::string> xml_files_in(const std::string& folder) const;

    std::filesystem::path folder_;
    /// By name in lower case.
    std::map<std::string, std::filesystem::path> files_;
    std::set<std::filesystem::path> used_;
    std::set<std::string> missing_;
    std::map<std::filesystem::path, std::pair<int, int>> sprite_sizes_;
};

/// A text that is a key of Jump King's own translations gets spaces for its underscores.
std::string readable(std::string text);
/// The element that names the screen of each story's ending, and the goal on that screen.
std::array<std::pair<Element, Box>, 3> endings_in(const Element& about);

/// Tags, endings, credits and the announcements of areas. It comes before the others.
void read_story(MapReader& map);
void read_scenery(MapReader& map);
void read_soundtrack(MapReader& map);
/// Messages, characters and items.
void read_inhabitants(MapReader& map);
void read_switch_settings(MapReader& map);

} // namespace steeple::host::published
