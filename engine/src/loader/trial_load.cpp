// The child says "ready", and then answers each line that names a library with one that describes it.
#include "loader/trial_load.hpp"

#include "base/strings.hpp"
#include "base/words.hpp"
#include "crash/crash_guard.hpp"
#include "loader/described_mod.hpp"
#include "loader/library.hpp"
#include "loader/trial_load_system.hpp"
#include "manifest/owned_description.hpp"

#include <fmt/format.h>

#include <cerrno>
#include <thread>

#include <fcntl.h>
#include <unistd.h>

namespace steeple::host {
namespace {

constexpr std::string_view ready_answer = "ready", hung_answer = "hung";

void send_line(int pipe, std::string_view text) {
    const std::string line = std::string{text} + '\n';
    while (write(pipe, line.data(), line.size()) < 0 && errno == EINTR) {
    }
}

/// None if the other end closes first.
std::optional<std::string> receive_line(int pipe) {
    std::string line;
    for (char letter = 0;;) {
        const auto count = read(pipe, &letter, 1);
        if (count < 0 && errno == EINTR) continue;
        if (count <= 0) return std::nullopt;
        if (letter == '\n') return line;
        line += letter;
    }
}

std::string describe_library(const std::string& path, std::vector<ModCode>& opened) {
    try {
        const ModCode& mod = opened.emplace_back(open_mod_library(path, true));
        const ModStatus said = status_of_code(mod);
        return fmt::format("{} {} {} {}\t{}\t{}\t{}", said.id, escape(said.version, " "), mod.description->category,
                           escape(said.description), escape(said.name), escape(said.author), escape(said.url));
    } catch (...) { // the parent will meet the same, and say so
        return "";
    }
}

/// Runs before `main` and the program's own constructors, so that no program has to know of it. In the child it never
/// returns.
[[gnu::constructor(101)]] void serve_as_trial() {
    if (!become_trial_child()) return;
    const int requests = dup(STDIN_FILENO), answers = dup(STDOUT_FILENO);
    const int nowhere = open(null_device(), O_RDWR);
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) dup2(nowhere, stream);

    // Odd while a library is being opened. The child keeps the time itself, so that it ends even if its parent has.
    std::atomic<int> stage = 0;
    std::thread{[&] {
        constexpr std::chrono::milliseconds nap{20};
        std::chrono::milliseconds waited{};
        for (int seen = 0; waited < setup_patience(); std::this_thread::sleep_for(nap))
            waited = std::exchange(seen, stage) == seen && seen % 2 == 1 ? waited + nap : waited.zero();
        send_line(answers, hung_answer);
        end_trial_child();
    }}.detach();

    std::vector<ModCode> opened;
    send_line(answers, ready_answer);
    while (const auto request = receive_line(requests)) {
        ++stage;
        const std::string description = describe_library(unescape(*request), opened);
        ++stage;
        send_line(answers, description);
    }
    end_trial_child();
}

} // namespace

ModCode stand_in_for(std::string_view description) {
    const auto mod = std::make_shared<OwnedDescription>();
    mod->plain.id = mod->keep(std::string{take_until(description, ' ')});
    mod->plain.version = mod->keep(unescape(take_until(description, ' ')));
    mod->plain.category = static_cast<std::uint32_t>(read_number<std::uint64_t>(take_until(description, ' ')));
    for (const char** text : {&mod->plain.description, &mod->plain.name, &mod->plain.author, &mod->plain.url})
        *text = mod->keep(unescape(take_until(description, '\t')));
    return {&mod->plain, mod};
}

Trial::Trial() = default;
Trial::~Trial() = default;

TrialResult Trial::run(const std::filesystem::path& library) {
    // If the engine is itself in a library, starting the program again would not reach `serve_as_trial`.
    if (!library_code_around(reinterpret_cast<const void*>(&serve_as_trial)).empty()) return {};
    const bool is_fresh = child_ == nullptr;
    if (is_fresh) child_ = std::make_unique<TrialChild>();
    if (is_fresh && receive_line(child_->answers) != ready_answer) {
        child_.reset();
        return {};
    }
    send_line(child_->requests, escape(library.string()));
    const std::optional<std::string> answer = receive_line(child_->answers);
    if (answer && answer != hung_answer) return {.description = *answer};
    child_.reset();
    if (answer) return {.failure = "hangs"};
    // An earlier library's thread may have been what ended it.
    return is_fresh ? TrialResult{.failure = "crashes or exits"} : run(library);
}

} // namespace steeple::host
