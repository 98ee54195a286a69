#include "support/process.hpp"

#include "support/paths.hpp"

#include <csignal>
#include <cstring>
#include <thread>

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

namespace steeple::test {
namespace {

std::vector<char*> c_strings(const std::vector<std::string>& strings) {
    std::vector<char*> pointers;
    for (const std::string& text : strings) pointers.push_back(const_cast<char*>(text.c_str()));
    pointers.push_back(nullptr);
    return pointers;
}

std::vector<std::string> environment_with(const decltype(ProcessOptions::environment)& changes) {
    std::vector<std::string> entries;
    for (char** entry = environ; *entry != nullptr; ++entry)
        if (!changes.contains({*entry, std::strcspn(*entry, "=")})) entries.emplace_back(*entry);
    for (const auto& [name, value] : changes)
        if (value) entries.push_back(name + "=" + *value);
    return entries;
}

} // namespace

bool eventually(const Callback<bool>& condition, std::chrono::milliseconds pause) {
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes{SLOWDOWN};
    while (!condition()) {
        if (std::chrono::steady_clock::now() > deadline) return false;
        std::this_thread::sleep_for(pause);
    }
    return true;
}

Process::Process(const std::vector<std::string>& command, const ProcessOptions& options) {
    auto changes = options.environment;
    changes.emplace("XDG_DATA_HOME", (scratch_ / "data").string());
    const std::vector<std::string> environment = environment_with(changes);

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, write_file(scratch_ / "out", "").c_str(), O_WRONLY, 0);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, write_file(scratch_ / "err", "").c_str(), O_WRONLY, 0);
    posix_spawn_file_actions_addchdir_np(&actions, (options.folder.empty() ? scratch_.path() : options.folder).c_str());
    const int error = posix_spawnp(&id_, command.at(0).c_str(), &actions, nullptr, c_strings(command).data(),
                                   c_strings(environment).data());
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0) throw std::system_error{error, std::generic_category(), "cannot start " + command[0]};
}

Process::~Process() { stop(); }

bool Process::running() {
    int status = 0;
    if (!status_ && waitpid(id_, &status, WNOHANG) == id_)
        status_ = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    return !status_;
}

bool Process::ends_within(std::chrono::seconds limit) {
    const auto deadline = std::chrono::steady_clock::now() + limit * SLOWDOWN;
    for (int pause = 2; running() && std::chrono::steady_clock::now() < deadline; pause = std::min(pause + 1, 20))
        std::this_thread::sleep_for(std::chrono::milliseconds{pause});
    return !running();
}

ProcessResult Process::wait(std::chrono::seconds limit) {
    if (!ends_within(limit)) throw std::runtime_error{"the program did not end in time. It said: " + err()};
    return {*status_, out(), err()};
}

void Process::stop() {
    for (const int signal : {SIGTERM, SIGKILL}) {
        if (!running()) return;
        kill(id_, signal);
        ends_within(std::chrono::seconds{5});
    }
}

ProcessResult run_program(const std::vector<std::string>& command, const ProcessOptions& options) {
    return Process{command, options}.wait();
}

std::string steeple_program() { return (binary_dir() / "bin" / "steeple").string(); }

ProcessResult run_steeple(std::vector<std::string> arguments, const ProcessOptions& options) {
    arguments.insert(arguments.begin(), steeple_program());
    return run_program(arguments, options);
}

} // namespace steeple::test
