#include "state/tunables.hpp"

#include "state/builder.hpp"
#include "support/suggest.hpp"

#include <fmt/core.h>

namespace steeple::host {
namespace {

class TunableValue final : public Native {
public:
    static constexpr auto kind = "steeple.tunable";
    static constexpr Id family_id = steeple_id_of(kind);

    explicit TunableValue(Builder& builder) : Native{builder, family_id} {
        builder.state<float>("value", 0, {}, store.system<Tunables>().slot(object.name));
    }
    void check_destroy() const override { throw Error{"tunable '" + object.name + "' cannot be destroyed"}; }
};

void check_value(const TunableInfo& info, float value) {
    if (info.is_switch && value != 0 && value != 1)
        throw Error{fmt::format("tunable '{}' is a switch, so it cannot be {}. Use true or false.", info.name, value)};
    if (!(value >= info.minimum && value <= info.maximum))
        throw Error{fmt::format("tunable '{}' cannot be {}. Use a number from {} to {}.", info.name, value,
                                info.minimum, info.maximum)};
}

} // namespace

Tunables::Tunables(Store& store) : store_{store} { store.define(TunableValue::kind, make_native<TunableValue>); }

void Tunables::declare(const TunableInfo& info, Owner& owner) {
    if (const auto known = indices_.find(info.name); known != indices_.end()) {
        if (owners_[known->second] == owner.id && declared_[known->second].value == info.value)
            return complete(known->second);
        throw Error{
            fmt::format("tunable '{}' is already declared by '{}'. Give this one another name, or set that one.",
                        info.name, owners_[known->second])};
    }
    store_.require_unstarted(fmt::format("declaring tunable '{}'", info.name));
    if (info.name.empty()) throw Error{"a tunable needs a name, such as \"my_mod.strength\""};
    check_value(info, info.value);
    add(info, owner.id);
    complete(declared_.size() - 1);
}

void Tunables::add(const TunableInfo& info, const std::string& owner) {
    indices_[info.name] = declared_.size();
    declared_.push_back(info);
    owners_.push_back(owner);
    slots_.push_back({info.value});
}

void Tunables::copy_declarations(const Tunables& from) {
    for (std::size_t i = 0; i < from.declared_.size(); ++i) add(from.declared_[i], from.owners_[i]);
}

void Tunables::complete() {
    for (std::size_t i = 0; i < declared_.size(); ++i) complete(i);
}

void Tunables::complete(std::size_t index) {
    const std::string& name = declared_[index].name;
    Object& parent = store_.section(Presence::simulated);
    const auto holds_it = [&](const Object* child) { return child->as<TunableValue>() && child->name == name; };
    if (std::none_of(parent.children.begin(), parent.children.end(), holds_it))
        store_.create(store_.kind(TunableValue::kind), parent, store_.owner(owners_[index]), name);
}

std::size_t Tunables::index_of(const std::string& name) const {
    if (const auto found = indices_.find(name); found != indices_.end()) return found->second;
    std::vector<std::string> names;
    for (const TunableInfo& info : declared_) names.push_back(info.name);
    throw Error{fmt::format("there is no tunable '{}'.{}", name, did_you_mean(name, names))};
}

float* Tunables::slot(const std::string& name) { return &slots_[index_of(name)].value; }

void Tunables::set(const std::string& name, float value) {
    const std::size_t index = index_of(name);
    check_value(declared_[index], value);
    complete(index); // a restore may have gone back to before its declaration
    slots_[index].value = value;
}

} // namespace steeple::host
