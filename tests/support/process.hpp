#pragma once

#include "support/callback.hpp"
#include "support/files.hpp"

#include <chrono>
#include <map>
#include <optional>
#include <vector>

namespace steeple::test {

/// Asks, with that pause in between, until the answer is true or a minute has passed: ten under a sanitizer.
bool eventually(const Callback<bool>& condition, std::chrono::milliseconds pause = std::chrono::milliseconds{20});

struct ProcessOptions {
    /// Changes to this process's environment; `std::nullopt` removes a variable. Unless it is given here,
    /// XDG_DATA_HOME is a new temporary folder, so that no test touches the real user's data.
    std::map<std::string, std::optional<std::string>> environment = {};
    /// The working directory; by default a new temporary folder.
    std::filesystem::path folder = {};
};

struct ProcessResult {
    /// The exit status, or 128 plus the signal that ended it.
    int status = 0;
    std::string out;
    std::string err;
};

/// A running program, started without a shell. It is ended if it outlives this object.
class Process {
public:
    explicit Process(const std::vector<std::string>& command, const ProcessOptions& options = {});
    ~Process();

    [[nodiscard]] int id() const { return id_; }
    [[nodiscard]] bool running();
    /// What it has written so far.
    [[nodiscard]] std::string out() const { return read_file(scratch_ / "out"); }
    [[nodiscard]] std::string err() const { return read_file(scratch_ / "err"); }
    /// Throws if it has not ended in time.
    ProcessResult wait(std::chrono::seconds limit = std::chrono::seconds{300});
    /// Asks it to end, and forces it if it has not after five seconds.
    void stop();

private:
    bool ends_within(std::chrono::seconds limit);

    TempFolder scratch_;
    int id_ = 0;
    std::optional<int> status_;
};

ProcessResult run_program(const std::vector<std::string>& command, const ProcessOptions& options = {});

/// The path of build/bin/steeple.
std::string steeple_program();
ProcessResult run_steeple(std::vector<std::string> arguments, const ProcessOptions& options = {});

} // namespace steeple::test
