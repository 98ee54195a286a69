#include "features/settings.hpp"

#include "base/suggest.hpp"

#include <fmt/format.h>

namespace steeple::host {
namespace {

/// Gives every type a range and a step, so that a menu can treat them alike.
void complete_range(SettingInfo& info) {
    if (info.type != SettingType::choice) info.choices.clear();
    if (info.type == SettingType::number) {
        if (std::isfinite(info.maximum - info.minimum) && info.minimum <= info.maximum && info.step >= 0) return;
        throw Error{fmt::format("setting '{}' needs a finite range from its minimum up to its maximum, and a step of "
                                "0 or more",
                                info.name)};
    }
    if (info.type != SettingType::on_off && info.choices.empty())
        throw Error{fmt::format("setting '{}' must be a switch, a number, or a choice with some choices", info.name)};
    info.minimum = 0;
    info.maximum = info.choices.empty() ? 1 : static_cast<float>(info.choices.size() - 1);
    info.step = 1;
}

/// A tunable can be given a fraction, and a choice is used as an index.
float as_setting(const SettingInfo& info, float tunable) {
    return info.type == SettingType::choice ? std::clamp(std::round(tunable), 0.0F, info.maximum) : tunable;
}

} // namespace

void check_setting(const SettingInfo& info, float value) {
    const bool is_whole = info.type != SettingType::number;
    if (value >= info.minimum && value <= info.maximum && (!is_whole || value == std::floor(value))) return;
    throw Error{fmt::format("setting '{}' cannot be {}. Use a {}number from {} to {}.", info.name, value,
                            is_whole ? "whole " : "", info.minimum, info.maximum)};
}

void DeclaredSettings::declare(SettingInfo info, Owner& owner) {
    store_.require_unstarted(fmt::format("declaring setting '{}'", info.name));
    if (info.name.find('.') == std::string::npos)
        throw Error{fmt::format("setting '{0}' has no namespace. Write it like '{1}.{0}'.", info.name, owner.id)};
    if (const auto known = indices_.find(Name{info.name}.id); known != indices_.end())
        throw Error{fmt::format("setting '{}' is already declared by '{}'. Give this one another name.", info.name,
                                entries_[known->second].info.owner)};
    complete_range(info);
    check_setting(info, info.initial);
    if (info.label.empty()) info.label = info.name;
    info.owner = owner.id;
    info.value = info.initial;
    info.simulated = owner.presence == Presence::simulated;
    if (info.simulated)
        tunables_.declare(
            {info.name, info.initial, info.description, info.minimum, info.maximum, info.type == SettingType::on_off},
            owner);
    add(info);
}

void DeclaredSettings::add(const SettingInfo& info) {
    indices_[Name{info.name}.id] = entries_.size();
    entries_.push_back({info, info.simulated ? tunables_.slot(info.name) : nullptr});
}

void DeclaredSettings::copy_declarations_to(Store& fork) {
    for (const Entry& entry : entries_) fork.system<DeclaredSettings>().add(entry.info);
}

DeclaredSettings::Entry& DeclaredSettings::find(steeple_name name) {
    if (const auto found = indices_.find(name.id); found != indices_.end()) return entries_[found->second];
    std::vector<std::string> names;
    for (const Entry& entry : entries_) names.push_back(entry.info.name);
    const char* text = name.text != nullptr ? name.text : "";
    throw Error{fmt::format("there is no setting '{}'.{}", text, did_you_mean(text, names))};
}

float DeclaredSettings::value(steeple_name name) {
    const Entry& entry = find(name);
    return entry.tunable != nullptr ? as_setting(entry.info, *entry.tunable) : entry.info.value;
}

void DeclaredSettings::set(steeple_name name, float value, const Owner& caller) {
    SettingInfo& info = find(name).info;
    check_setting(info, value);
    if (!info.simulated) {
        info.value = value;
        return;
    }
    caller.require_writer("change a setting of the simulation");
    tunables_.set(info.name, value);
}

const steeple_setting* DeclaredSettings::at(std::size_t index) {
    if (index >= entries_.size()) return nullptr;
    const SettingInfo& info = entries_[index].info;
    listed_choices_.clear();
    for (const std::string& choice : info.choices) listed_choices_.push_back(choice.c_str());
    listed_choices_.push_back(nullptr);
    listed_ = {sizeof listed_,
               detail::raw(info.type),
               info.name.c_str(),
               info.label.c_str(),
               info.description.c_str(),
               info.initial,
               info.minimum,
               info.maximum,
               info.step,
               listed_choices_.data(),
               info.owner.c_str(),
               info.simulated ? as_setting(info, tunables_.base(info.name)) : info.value,
               info.simulated};
    return &listed_;
}

} // namespace steeple::host
