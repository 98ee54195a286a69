#include "features/buttons.hpp"

#include "base/suggest.hpp"
#include "features/input_names.hpp"

#include <fmt/format.h>

namespace steeple::host {

void ModButtons::declare(ModButton button, const Owner& owner) {
    check_button_name(button.name);
    store_.require_unstarted(fmt::format("declaring button '{}'", button.name));
    const Id id = Name{button.name}.id;
    if (indices_.contains(id))
        throw Error{fmt::format("button '{}' is already declared by '{}'. Give this one another name.", button.name,
                                entries_[indices_[id]].owner)};
    button.key = button.default_key = spell_key(button.default_key);
    if (button.label.empty()) button.label = button.name;
    button.owner = owner.id;
    if (owner.presence == Presence::simulated) {
        button.mask = bits_ + 1;
        if (button.mask == 0)
            throw Error{fmt::format("button '{}' is past the limit of 32 for all mods. Disable a mod.", button.name)};
        bits_ |= button.mask;
    }
    indices_[id] = entries_.size();
    entries_.push_back({std::move(button)});
}

void ModButtons::copy_declarations_to(Store& fork) {
    ModButtons& copy = fork.system<ModButtons>();
    std::tie(copy.entries_, copy.indices_, copy.bits_) = std::tie(entries_, indices_, bits_);
}

ModButtons::Entry& ModButtons::find(steeple_name name) {
    if (const auto found = indices_.find(name.id); found != indices_.end()) return entries_[found->second];
    std::vector<std::string> names;
    for (const Entry& entry : entries_) names.push_back(entry.name);
    const std::string text = name.text != nullptr ? name.text : "";
    throw Error{fmt::format("no mod that is on has a button '{}'.{}", text, did_you_mean(text, names))};
}

std::uint32_t ModButtons::mask_if_known(const std::string& name) const {
    const auto found = indices_.find(Name{name}.id);
    return found != indices_.end() ? entries_[found->second].mask : 0;
}

} // namespace steeple::host
