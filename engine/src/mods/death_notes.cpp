// A note is a file named by a build's digest, with the mod's id on its first line and what it did on its second.
#include "mods/death_notes.hpp"

#include "mods/death_notes_system.hpp"
#include "world/mod_guard.hpp"

#include <fmt/format.h>

#include <fstream>

#include <unistd.h>

namespace steeple::host {
namespace fs = std::filesystem;
namespace {

constexpr auto folder_name = "mod-faults";
/// The process ended while this build was being opened, which may have been a coincidence.
constexpr auto suspected = ".loading";
constexpr auto convicted = ".fatal";
constexpr std::string_view died_loading = "while it was being loaded";

void write_note(const char* path, std::string_view id, std::string_view deed) noexcept {
    const int file = create_file_now(path);
    if (file < 0) return;
    for (const std::string_view part : {id, std::string_view{"\n"}, deed})
        if (write(file, part.data(), part.size()) < 0) break;
    close(file);
}

struct Note {
    std::string id;
    std::string deed;
};

std::optional<Note> read_note(const fs::path& path) {
    std::ifstream file{path};
    Note note;
    if (std::getline(file, note.id) && std::getline(file, note.deed)) return note;
    return std::nullopt;
}

/// Marks a build as being opened, and afterwards leaves the disk as it was.
class LoadingMark {
public:
    LoadingMark(const std::vector<std::string>& folders, const fs::path& path, const std::string& name)
        : path_{path.string()} {
        for (const std::string& folder : folders)
            if (make_folder_now(folder.c_str())) made_.insert(made_.begin(), folder);
        write_note(path_.c_str(), name, died_loading);
    }
    LoadingMark(const LoadingMark&) = delete;
    ~LoadingMark() {
        unlink(path_.c_str());
        for (const std::string& folder : made_) rmdir(folder.c_str());
    }

private:
    std::string path_;
    std::vector<std::string> made_;
};

} // namespace

Build Build::of(const fs::path& library) {
    std::ifstream file{library, std::ios::binary};
    std::string chunk(std::size_t{64} << 10U, '\0');
    std::uint64_t digest = 0;
    while (file.read(chunk.data(), std::ssize(chunk)).gcount() > 0) {
        const std::string_view bytes{chunk.data(), static_cast<std::size_t>(file.gcount())};
        digest = std::rotl(digest, 1) * 0x9E3779B97F4A7C15U + std::hash<std::string_view>{}(bytes);
    }
    std::string name = library.stem().string();
    std::replace(name.begin(), name.end(), '\n', ' ');
    return {fmt::format("{:016x}", digest), name, library};
}

DeathNotes::DeathNotes(const fs::path& data_folder)
    : folder_{fs::absolute(data_folder / folder_name)}, process_{getpid()} {
    fs::path above;
    for (const fs::path& part : folder_) folders_.push_back((above /= part).string());
    // Unlike a stand-in, this also sees an `exit` in a library that a mod calls.
    [[maybe_unused]] static const int registered = std::atexit([] { announce(Peril::exit); });
}

std::optional<Verdict> DeathNotes::verdict_on(const Build& build, const std::function<ModCode()>& open) const {
    const fs::path conviction = folder_ / (build.digest + convicted);
    std::optional<Note> note = read_note(conviction);
    if (const fs::path suspicion = folder_ / (build.digest + suspected); !note && (note = read_note(suspicion))) {
        if (survives_loading(build, open)) return std::nullopt;
        std::error_code ignored;
        fs::rename(suspicion, conviction, ignored);
    }
    if (!note) return std::nullopt;
    return Verdict{note->id, fmt::format("this build ended the game {}, so it is left off. Replace its file, or run "
                                         "`steeple mods enable {}` to try it again.",
                                         note->deed, note->id)};
}

ModCode DeathNotes::open_watched(const Build& build, const std::function<ModCode()>& open) {
    for (std::size_t i = watched_.size(); i-- > 0;) { // the new library may get an unloaded one's addresses
        if (!watched_[i].library.expired()) continue;
        watched_.erase(watched_.begin() + static_cast<std::ptrdiff_t>(i));
        ranges_.erase(ranges_.begin() + static_cast<std::ptrdiff_t>(i));
    }
    const LoadingMark mark{folders_, folder_ / (build.digest + suspected), build.name};
    ModCode code = open();
    watch(build, code);
    return code;
}

void DeathNotes::watch(const Build& build, const ModCode& code) {
    const CodeRange range = code_of(code);
    const bool sends_signals = note_exits(range);
    watched_.push_back({code.keep_alive, code.id(), (folder_ / (build.digest + convicted)).string(), sends_signals});
    ranges_.push_back(range);
}

void DeathNotes::may_die(Peril peril, const void* context) noexcept {
    if (getpid() != process_) return;
    survived();
    std::optional<std::size_t> culprit = innermost_caller(ranges_, context);
    // A hook that ends in such a call has left the stack already, but there may be only one mod that makes them.
    const auto sends = [](const Watched& mod) { return mod.sends_signals && !mod.library.expired(); };
    if (!culprit && peril == Peril::signal && std::count_if(watched_.begin(), watched_.end(), sends) == 1)
        culprit = std::find_if(watched_.begin(), watched_.end(), sends) - watched_.begin();
    if (!culprit || watched_[*culprit].library.expired()) return;

    for (const std::string& folder : folders_) make_folder_now(folder.c_str());
    const char* deed = peril == Peril::exit     ? "by calling exit"
                       : peril == Peril::signal ? "by sending it a signal"
                                                : "with a crash or a hang that could not be contained";
    write_note(watched_[*culprit].note_path.c_str(), watched_[*culprit].id, deed);
    blame(*culprit);
}

void DeathNotes::survived() noexcept { blame(nobody); }

void DeathNotes::blame(std::size_t culprit) noexcept {
    const std::size_t earlier = blamed_.exchange(culprit);
    if (earlier != nobody && earlier != culprit) unlink(watched_[earlier].note_path.c_str());
}

void DeathNotes::pardon(const fs::path& data_folder, const std::string& id) {
    std::error_code error;
    for (fs::directory_iterator entry{data_folder / folder_name, error}; entry != fs::directory_iterator{};
         entry.increment(error)) {
        fs::path path = entry->path();
        const std::optional<Note> note = path.extension() == convicted ? read_note(path) : std::nullopt;
        if (!note || note->id != id) continue;
        // As a suspect it is tried in a child process first, and cannot take the pardoner with it.
        if (note->deed == died_loading)
            fs::rename(entry->path(), path.replace_extension(suspected));
        else
            fs::remove(path);
    }
}

} // namespace steeple::host
