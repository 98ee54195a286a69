#include "saves/named_slots.hpp"

#include "base/text_file.hpp"
#include "base/words.hpp"

#include <steeple/basics.hpp>
#include <steeple/strings.hpp>

#include <algorithm>

namespace steeple::host {
namespace {

/// It keeps a name such as "con" from being a device on Windows.
constexpr std::string_view slot_prefix = "slot-";

} // namespace

std::filesystem::path NamedSlots::path_of(const std::string& name) const {
    if (folder.empty()) throw Error{"a session without a data folder has no named slots"};
    if (name.empty() || name.size() > 64) throw Error{excerpt(name) + " cannot name a slot. Use from 1 to 64 bytes."};
    return folder / (std::string{slot_prefix} + escape(name, R"(/\:*?"<>|)") + ".json");
}

std::vector<std::string> NamedSlots::names() const {
    std::vector<std::string> all;
    for (const std::filesystem::path& file : sorted_entries(folder)) {
        try {
            if (const std::string stem = file.stem().string();
                file.extension() == ".json" && stem.starts_with(slot_prefix))
                all.push_back(unescape(stem.substr(slot_prefix.size())));
        } catch (const Error&) { // no slot has that name
        }
    }
    std::ranges::sort(all);
    return all;
}

} // namespace steeple::host
