// Where the program's words go when it was not started from a shell.
#pragma once

#include <string>

namespace steeple::cli {

class Console {
public:
    /// Make it before anything is printed. Standard output and standard error can then be written.
    Console();

    /// Shows why the program is ending, if what it prints goes nowhere.
    void alert(const std::string& message) const;

private:
    [[maybe_unused]] bool is_unseen_ = false;
};

} // namespace steeple::cli
