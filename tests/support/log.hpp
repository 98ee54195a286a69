#pragma once

#include "support/callback.hpp"

#include <map>
#include <string>
#include <vector>

namespace steeple::test {

/// What happened, in order. An entry reads `who.what` or `who.what(details)`.
class Log {
public:
    /// Records the entry, then runs the reaction to its `who.what`, if any.
    void add(const std::string& entry);
    /// Makes a call from inside the hook or listener that logs `who.what`.
    void once(const std::string& key, Callback<void> reaction);
    void always(const std::string& key, Callback<void> reaction);

    /// Empties the log and gives its entries, separated by spaces. `only` lists the `what`s to keep.
    std::string take(const std::string& only = "");
    void clear() { entries_.clear(); }

private:
    struct Reaction {
        Callback<void> run;
        bool repeats;
    };
    std::vector<std::string> entries_;
    std::map<std::string, Reaction> reactions_;
};

} // namespace steeple::test
