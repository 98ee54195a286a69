// The game's sounds by name: a file in assets/sounds if there is one, and otherwise a recipe. It needs no device.
#pragma once

#include <map>
#include <memory>
#include <set>

#include <steeple/assets.hpp>

namespace steeple::host {

struct Clip {
    /// The channels' samples alternate.
    std::vector<std::int16_t> samples;
    unsigned channels = 1;
    unsigned rate = 0;

    [[nodiscard]] std::size_t frames() const { return samples.size() / channels; }
};

class SoundLibrary {
public:
    /// Throws an Error that names a bad recipe. Nothing is synthesised or decoded until it is asked for.
    explicit SoundLibrary(const Assets& assets);

    [[nodiscard]] bool has(const std::string& name) const;
    /// The file that stands in for a name, or "".
    [[nodiscard]] std::string file_for(const std::string& name) const;
    /// Null for an unknown name. A bad file is complained of, and the recipe is used in its place.
    std::shared_ptr<const Clip> find(const std::string& name);
    /// Null, with a complaint, for a bad file.
    std::shared_ptr<const Clip> open(const std::string& file);

    void complain_of_file(const std::string& file);
    void complain_of_missing(const std::string& name);
    /// Each is given once.
    std::vector<std::string> take_complaints() { return std::exchange(complaints_, {}); }

private:
    void complain(std::string complaint);

    std::filesystem::path source_;
    /// These two are by name in lower case.
    std::map<std::string, AssetSection> recipes_;
    std::map<std::string, std::string> files_;
    std::map<std::string, std::shared_ptr<const Clip>> synthesised_, decoded_;
    std::set<std::string> said_;
    std::vector<std::string> complaints_;
};

} // namespace steeple::host
