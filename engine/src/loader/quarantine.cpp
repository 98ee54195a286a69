// A note is a file named by a build's digest, with the mod's id on its first line and what it did on its second.
#include "loader/quarantine.hpp"

#include "base/digest.hpp"
#include "base/words.hpp"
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
constexpr auto note_extension = ".fatal";
/// Begins the action of a build that ended only the process that tried it.
constexpr std::string_view in_trial = "it ";

void write_note(const char* path, std::string_view id, std::string_view action) noexcept {
    const int file = create_file_now(path);
    if (file < 0) return;
    for (const std::string_view part : {id, std::string_view{"\n"}, action})
        if (write(file, part.data(), part.size()) < 0) break;
    close(file);
}

struct Note {
    std::string id;
    std::string action;
};

std::optional<Note> read_note(const fs::path& path) {
    std::ifstream file{path};
    Note note;
    if (std::getline(file, note.id) && std::getline(file, note.action)) return note;
    return std::nullopt;
}

RefusedBuild refusal_from(const Note& note) {
    return {note.id,
            fmt::format("{}{}, so it is left off. Replace its file, or run `steeple mods enable {}` to try it "
                        "again.",
                        note.action.starts_with(in_trial) ? "" : "this build ended the game ", note.action, note.id)};
}

} // namespace

Build Build::of(const fs::path& library) {
    std::ifstream file{library, std::ios::binary};
    std::string chunk(std::size_t{64} << 10U, '\0');
    Digest digest;
    while (file.read(chunk.data(), std::ssize(chunk)).gcount() > 0)
        digest.add_bytes({chunk.data(), static_cast<std::size_t>(file.gcount())});
    std::string name = library.stem().string();
    std::replace(name.begin(), name.end(), '\n', ' ');
    return {hex_word(digest.value()), name, library};
}

Quarantine::Quarantine(const fs::path& data_folder)
    : folder_{fs::absolute(data_folder / folder_name)}, process_{getpid()} {
    fs::path above;
    for (const fs::path& part : folder_) folders_.push_back((above /= part).string());
    // Unlike a stand-in, this also sees an `exit` in a library that a mod calls.
    [[maybe_unused]] static const int registered = std::atexit([] { announce_exit(); });
}

std::optional<RefusedBuild> Quarantine::refusal_of(const Build& build) const {
    const std::optional<Note> note = read_note(folder_ / (build.digest + note_extension));
    return note ? std::optional{refusal_from(*note)} : std::nullopt;
}

RefusedBuild Quarantine::add(const Build& build, const std::string& failure) const {
    const Note note{build.name, fmt::format("{}{} while it is being loaded, in a static constructor or in "
                                            "steeple_mod_entry",
                                            in_trial, failure)};
    for (const std::string& folder : folders_) make_folder_now(folder.c_str());
    write_note((folder_ / (build.digest + note_extension)).string().c_str(), note.id, note.action);
    return refusal_from(note);
}

void Quarantine::watch(const Build& build, const ModCode& code) {
    for (std::size_t i = watched_.size(); i-- > 0;) { // the new library may have an unloaded one's addresses
        if (!watched_[i].library.expired()) continue;
        watched_.erase(watched_.begin() + static_cast<std::ptrdiff_t>(i));
        ranges_.erase(ranges_.begin() + static_cast<std::ptrdiff_t>(i));
    }
    watched_.push_back({code.keep_alive, code.id(), (folder_ / (build.digest + note_extension)).string()});
    note_exits(ranges_.emplace_back(code_of(code)));
}

void Quarantine::may_exit(ExitCause cause, const void* context) noexcept {
    if (getpid() != process_) return;
    exit_averted();
    const std::optional<CodePlace> culprit = innermost_caller(ranges_, context);
    if (!culprit) return;

    for (const std::string& folder : folders_) make_folder_now(folder.c_str());
    action_ = cause == ExitCause::exit     ? "by calling exit"
              : cause == ExitCause::signal ? "by sending it a signal"
                                           : "with a crash or a hang that could not be contained";
    offset_ = culprit->address != 0 ? culprit->address - ranges_[culprit->library].base : 0;
    write_note(watched_[culprit->library].note_path.c_str(), watched_[culprit->library].id, action_.load());
    blame(culprit->library);
}

void Quarantine::will_exit() noexcept {
    const std::size_t culprit = blamed_;
    if (culprit == nobody || getpid() != process_) return;
    std::array<char, 512> line{}; // an id has at most 64 letters
    char* end =
        fmt::format_to(line.data(), "steeple: mod '{}' has ended the game {}", watched_[culprit].id, action_.load());
    if (offset_ != 0) end = fmt::format_to(end, " (at offset {:#x} of its library)", offset_.load());
    end = fmt::format_to(end, ". It will be left off at the next start.\n");
    [[maybe_unused]] const auto written =
        write(STDERR_FILENO, line.data(), static_cast<std::size_t>(end - line.data()));
}

void Quarantine::exit_averted() noexcept { blame(nobody); }

void Quarantine::blame(std::size_t culprit) noexcept {
    const std::size_t earlier = blamed_.exchange(culprit);
    if (earlier != nobody && earlier != culprit) unlink(watched_[earlier].note_path.c_str());
}

void Quarantine::release(const fs::path& data_folder, const std::string& id) {
    std::error_code error;
    for (fs::directory_iterator entry{data_folder / folder_name, error}; entry != fs::directory_iterator{};
         entry.increment(error)) {
        const std::optional<Note> note = read_note(entry->path());
        if (note && note->id == id) fs::remove(entry->path());
    }
}

} // namespace steeple::host
