#include "frontend/audio/loop_book.hpp"

#include "base/strings.hpp"

#include <fmt/format.h>

#include <steeple/level.hpp>

namespace steeple::host {
namespace {

constexpr std::size_t line_limit = 64;
constexpr std::size_t air_limit = 8;

/// As in "A4", "F#3" and "Bb5".
std::int32_t read_pitch(std::string_view word, const AssetLine& line) {
    constexpr std::string_view octave = "c d ef g a b";
    const std::string text = lower_case(word);
    const bool is_altered = text.size() == 3 && (text[1] == '#' || text[1] == 'b');
    if ((text.size() != 2 && !is_altered) || octave.find(text[0]) == std::string_view::npos || text.back() < '1' ||
        text.back() > '7')
        line.reject(fmt::format("{} is not a note. Write one from C1 to B7, such as F#4, or a dot.", excerpt(word)));
    const int alteration = !is_altered ? 0 : text[1] == '#' ? 1 : -1;
    return 12 * (text.back() - '4') + static_cast<int>(octave.find(text[0])) + alteration -
           static_cast<int>(octave.find('a'));
}

Tune read_tune(const AssetLine& line) {
    const std::vector<std::string> words = line.words();
    Tune tune;
    for (auto word = words.begin() + 1; word != words.end(); ++word, ++tune.beats)
        for (std::string_view chord = *word; !chord.empty() && chord != ".";)
            tune.notes.push_back({tune.beats, read_pitch(take_until(chord, '+'), line)});
    if (tune.notes.empty()) line.reject("this tune has no note. Add one, or remove it.");
    return tune;
}

void read_line(LoopRecipe& recipe, const AssetLine& line, const SoundLibrary& sounds) {
    const std::vector<std::string> words = line.words();
    const auto is = [&](std::string_view kind, std::size_t count, std::string_view values) {
        if (words.empty() || lower_case(words[0]) != kind) return false;
        if (words.size() != count + 1) line.reject(fmt::format("'{}' takes {} values: {}.", kind, count, values));
        return true;
    };
    const auto number = [&](std::size_t index, float least, float most) {
        return line.number(words[index], least, most);
    };
    const auto sound = [&] {
        if (!sounds.has(words[1]))
            line.reject(fmt::format("the sound {} is missing. Add it to sounds.txt.", excerpt(words[1])));
        return words[1];
    };
    if (is("air", 5, "two frequencies, the seconds of a swell, a resonance and a volume"))
        recipe.airs.push_back(
            {number(1, 30, 8000), number(2, 30, 8000), number(3, 0.1F, 600), number(4, 0.5F, 200), number(5, 0, 1)});
    else if (is("call", 3, "a sound, the seconds between calls and a volume"))
        recipe.calls.push_back({sound(), number(2, 0.1F, 600), number(3, 0, 1)});
    else if (is("instrument", 4, "a sound, the ms of a beat, the seconds between tunes and a volume"))
        recipe.instrument = {sound(), number(2, 50, 5000) / 1000, number(3, 0, 600), number(4, 0, 1)};
    else if (is("echo", 2, "its delay in ms and a volume"))
        std::tie(recipe.echo_seconds, recipe.echo_volume) = std::pair{number(1, 20, 2000) / 1000, number(2, 0, 0.8F)};
    else if (!words.empty() && lower_case(words[0]) == "tune")
        recipe.tunes.push_back(read_tune(line));
    else
        line.reject("this line is not part of a loop. Begin it with air, call, instrument, tune or echo.");
}

LoopRecipe read_recipe(const AssetSection& section, const SoundLibrary& sounds) {
    LoopRecipe recipe;
    for (const AssetLine& line : section.lines) read_line(recipe, line, sounds);
    if (section.lines.size() > line_limit || recipe.airs.size() > air_limit)
        section.heading.reject(
            fmt::format("this loop is too large. Give it at most {} lines, {} of them air.", line_limit, air_limit));
    if (!recipe.tunes.empty() && recipe.instrument.sound.empty())
        section.heading.reject("nothing plays this loop's tunes. Add a line 'instrument'.");
    return recipe;
}

/// In lower case, with a space on either side of each word and no punctuation.
std::string spaced_words(const std::string& name) {
    std::string text = " " + lower_case(name) + " ";
    std::ranges::replace_if(
        text, [](unsigned char letter) { return letter < 128 && std::isalnum(letter) == 0; }, ' ');
    return text;
}

} // namespace

LoopBook::LoopBook(const std::filesystem::path& path, const SoundLibrary& sounds) {
    const std::vector<AssetSection> sections = read_asset(path);
    const auto name_of = [](const AssetSection& section) { return lower_case(trim(section.heading.text)); };
    for (const AssetSection& section : sections)
        if (name_of(section) != "places" && !recipes_.emplace(name_of(section), read_recipe(section, sounds)).second)
            section.heading.reject("this loop is given twice. Remove or rename one.");
    for (const AssetSection& section : sections)
        if (name_of(section) == "places") read_places(section, sounds);
    if (places_.empty()) AssetLine{path.string(), ""}.reject("no place is listed. Add one under [places].");
}

void LoopBook::read_places(const AssetSection& section, const SoundLibrary& sounds) {
    for (const AssetLine& line : section.lines) {
        std::string_view rest = line.text;
        const std::string name = lower_case(trim(take_until(rest, '=')));
        for (const std::string& loop : {"ambience_" + name, "music_" + name})
            if (!recipes_.contains(loop) && sounds.file_for(loop).empty())
                line.reject(fmt::format("the loop {} is missing. Add its section, which may be empty.", excerpt(loop)));
        places_.push_back({name, AssetLine{line.place, spaced_words(name + " " + std::string{rest})}.words()});
    }
}

std::string LoopBook::place_of(const Level& level, int screen) const {
    if (places_.empty()) return "";
    const Area* area = level.area_of(screen);
    if (area == nullptr) return places_[static_cast<std::size_t>(screen / 3) % places_.size()].name;
    const std::string name = spaced_words(area->name);
    for (const Place& place : places_)
        for (const std::string& word : place.words)
            for (const char* ending : {" ", "s ", "es "})
                if (name.find(" " + word + ending) != std::string::npos) return place.name;
    return places_[static_cast<std::size_t>(area - level.areas.data()) % places_.size()].name;
}

} // namespace steeple::host
