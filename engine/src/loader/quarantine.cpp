// A note is a file named by a build's digest, with the mod's id on its first line and what it did on its second.
#include "loader/quarantine.hpp"

#include "loader/quarantine_system.hpp"
#include "world/mod_guard.hpp"

#include <fmt/format.h>

#include <array>
#include <fstream>

#include <unistd.h>

namespace steeple::host {
namespace fs = std::filesystem;
namespace {

constexpr auto folder_name = "mod-faults";
constexpr auto convicted = ".fatal";
/// Begins the deed of a build that ended only the process that tried it.
constexpr std::string_view in_trial = "it ";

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

Verdict verdict_of(const Note& note) {
    return {note.id,
            fmt::format("{}{}, so it is left off. Replace its file, or run `steeple mods enable {}` to try it "
                        "again.",
                        note.deed.starts_with(in_trial) ? "" : "this build ended the game ", note.deed, note.id)};
}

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
    [[maybe_unused]] static const int registered = std::atexit([] { announce_exit(); });
}

std::optional<Verdict> DeathNotes::verdict_on(const Build& build) const {
    const std::optional<Note> note = read_note(folder_ / (build.digest + convicted));
    return note ? std::optional{verdict_of(*note)} : std::nullopt;
}

Verdict DeathNotes::convict(const Build& build, const std::string& death) const {
    const Note note{build.name, fmt::format("{}{} while it is being loaded, in a static constructor or in "
                                            "steeple_mod_entry",
                                            in_trial, death)};
    for (const std::string& folder : folders_) make_folder_now(folder.c_str());
    write_note((folder_ / (build.digest + convicted)).string().c_str(), note.id, note.deed);
    return verdict_of(note);
}

void DeathNotes::watch(const Build& build, const ModCode& code) {
    for (std::size_t i = watched_.size(); i-- > 0;) { // the new library may have an unloaded one's addresses
        if (!watched_[i].library.expired()) continue;
        watched_.erase(watched_.begin() + static_cast<std::ptrdiff_t>(i));
        ranges_.erase(ranges_.begin() + static_cast<std::ptrdiff_t>(i));
    }
    watched_.push_back({code.keep_alive, code.id(), (folder_ / (build.digest + convicted)).string()});
    note_exits(ranges_.emplace_back(code_of(code)));
}

void DeathNotes::may_die(Peril peril, const void* context) noexcept {
    if (getpid() != process_) return;
    survived();
    const std::optional<CodePlace> culprit = innermost_caller(ranges_, context);
    if (!culprit) return;

    for (const std::string& folder : folders_) make_folder_now(folder.c_str());
    deed_ = peril == Peril::exit     ? "by calling exit"
            : peril == Peril::signal ? "by sending it a signal"
                                     : "with a crash or a hang that could not be contained";
    offset_ = culprit->address != 0 ? culprit->address - ranges_[culprit->library].base : 0;
    write_note(watched_[culprit->library].note_path.c_str(), watched_[culprit->library].id, deed_.load());
    blame(culprit->library);
}

void DeathNotes::will_die() noexcept {
    const std::size_t culprit = blamed_;
    if (culprit == nobody || getpid() != process_) return;
    std::array<char, 512> line{}; // an id has at most 64 letters
    char* end =
        fmt::format_to(line.data(), "steeple: mod '{}' has ended the game {}", watched_[culprit].id, deed_.load());
    if (offset_ != 0) end = fmt::format_to(end, " (at offset {:#x} of its library)", offset_.load());
    end = fmt::format_to(end, ". It will be left off at the next start.\n");
    [[maybe_unused]] const auto written =
        write(STDERR_FILENO, line.data(), static_cast<std::size_t>(end - line.data()));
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
        const std::optional<Note> note = read_note(entry->path());
        if (note && note->id == id) fs::remove(entry->path());
    }
}

} // namespace steeple::host
