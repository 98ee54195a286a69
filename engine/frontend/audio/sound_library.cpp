#include "frontend/audio/sound_library.hpp"

#include "base/strings.hpp"
#include "base/text_file.hpp"
#include "frontend/audio/sound_file.hpp"
#include "frontend/audio/synth.hpp"

#include <fmt/format.h>

namespace steeple::host {
namespace fs = std::filesystem;
namespace {

std::shared_ptr<const Clip> decode(const std::string& path) {
    constexpr std::size_t sample_limit = std::size_t{1} << 25U, frames_per_read = 4096;
    const std::optional<SoundSource> file = open_sound_file(path, AtEnd::stop);
    if (!file) return nullptr;
    Clip clip{{}, file->channels, file->rate};
    std::vector<std::int16_t> piece(frames_per_read * file->channels);
    while (const std::size_t count = file->read(piece)) {
        clip.samples.insert(clip.samples.end(), piece.data(), piece.data() + count);
        if (clip.samples.size() > sample_limit) return nullptr;
    }
    if (clip.samples.empty()) return nullptr;
    return std::make_shared<const Clip>(std::move(clip));
}

} // namespace

SoundLibrary::SoundLibrary(const Assets& assets) : source_{assets / "sounds.txt"} {
    for (const AssetSection& recipe : read_asset(source_)) {
        check_recipe(recipe);
        if (!recipes_.emplace(lower_case(trim(recipe.heading.text)), recipe).second)
            recipe.heading.reject("this sound is given twice. Remove or rename one.");
    }
    for (const fs::path& folder : assets.folders) {
        std::map<std::string, std::string> own;
        for (const fs::path& file : sorted_entries(find_ignoring_case(folder, "sounds").value_or(fs::path{}))) {
            const std::string type = lower_case(file.extension().string());
            if (type == ".wav" || type == ".ogg" || type == ".flac")
                own[lower_case(file.stem().string())] = file.string();
        }
        files_.merge(own);
    }
}

bool SoundLibrary::has(const std::string& name) const {
    return recipes_.contains(lower_case(name)) || files_.contains(lower_case(name));
}

std::string SoundLibrary::file_for(const std::string& name) const {
    const auto found = files_.find(lower_case(name));
    return found != files_.end() ? found->second : "";
}

std::shared_ptr<const Clip> SoundLibrary::find(const std::string& name) {
    if (const std::string file = file_for(name); !file.empty())
        if (auto clip = open(file)) return clip;
    const auto recipe = recipes_.find(lower_case(name));
    if (recipe == recipes_.end()) return nullptr;
    auto& clip = synthesised_[recipe->first];
    if (!clip) clip = std::make_shared<const Clip>(Clip{synthesise(recipe->second), 1, sample_rate});
    return clip;
}

std::shared_ptr<const Clip> SoundLibrary::open(const std::string& file) {
    const auto [entry, is_new] = decoded_.try_emplace(file);
    if (is_new) entry->second = decode(file);
    if (!entry->second) complain_of_file(file);
    return entry->second;
}

void SoundLibrary::complain_of_file(const std::string& file) {
    complain(file + ": this sound cannot be played. Use a WAV, Ogg Vorbis, FLAC or XNB file of at most 2^25 samples.");
}

void SoundLibrary::complain_of_missing(const std::string& name) {
    complain(fmt::format("{}: the sound {} is missing. Add a section of that name, or a file in the folder 'sounds'.",
                         source_.string(), excerpt(name)));
}

void SoundLibrary::complain(std::string complaint) {
    if (said_.insert(complaint).second) complaints_.push_back(std::move(complaint));
}

} // namespace steeple::host
