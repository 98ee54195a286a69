#include "support/log.hpp"

#include <utility>

namespace steeple::test {
namespace {

std::string key_of(const std::string& entry) { return entry.substr(0, entry.find('(')); }

} // namespace

void Log::add(const std::string& entry) {
    entries_.push_back(entry);
    const auto found = reactions_.find(key_of(entry));
    if (found == reactions_.end()) return;
    const Reaction reaction = found->second;
    if (!reaction.repeats) reactions_.erase(found);
    reaction.run();
}

void Log::once(const std::string& key, Callback<void> reaction) { reactions_[key] = {std::move(reaction), false}; }

void Log::always(const std::string& key, Callback<void> reaction) { reactions_[key] = {std::move(reaction), true}; }

std::string Log::take(const std::string& only) {
    std::string text;
    for (const std::string& entry : std::exchange(entries_, {})) {
        const std::string key = key_of(entry);
        const std::string what = key.substr(key.find('.') + 1);
        if (only.empty() || (" " + only + " ").find(" " + what + " ") != std::string::npos)
            text += (text.empty() ? "" : " ") + entry;
    }
    return text;
}

} // namespace steeple::test
