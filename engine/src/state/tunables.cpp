#include "state/tunables.hpp"

#include "base/suggest.hpp"
#include "state/builder.hpp"
#include "state/modifier.hpp"

#include <fmt/format.h>

#include <cmath>

namespace steeple::host {
namespace {

void check_value(const TunableInfo& info, float value) {
    if (info.is_switch && value != 0 && value != 1)
        throw Error{fmt::format("tunable '{}' is a switch, so it cannot be {}. Use true or false.", info.name, value)};
    if (!(value >= info.minimum && value <= info.maximum))
        throw Error{fmt::format("tunable '{}' cannot be {}. Use a number from {} to {}.", info.name, value,
                                info.minimum, info.maximum)};
}

} // namespace

class Tunables::Holder final : public Native {
public:
    static constexpr auto kind = "steeple.tunable";
    static constexpr Id family_id = steeple_id_of(kind);

    explicit Holder(Builder& builder) : Native{builder, family_id} { builder.state<float>("value", 0, {}, &slot.base); }
    void check_destroy() const override { throw Error{"tunable '" + object.name + "' cannot be destroyed"}; }

    Tunables& tunables = store.system<Tunables>();
    const std::size_t index = tunables.index_of(object.name);
    Slot& slot = tunables.slots_[index];
};

Tunables::Tunables(Store& store) : store_{store} {
    store.define(Holder::kind, make_native<Holder>);
    store.define(Modifier::kind, make_native<Modifier>);
}

void Tunables::recompute(const Object& holder) {
    const Holder* tunable = holder.as<Holder>();
    if (tunable == nullptr) return;
    const TunableInfo& info = tunable->tunables.declared_[tunable->index];
    float value = tunable->slot.base;
    for (const Object* child : holder.children)
        if (const Modifier* modifier = child->as<Modifier>())
            value = std::clamp(modifier->apply(value), info.minimum, info.maximum);
    tunable->slot.value = value;
}

void Tunables::declare(const TunableInfo& info, Owner& owner) {
    if (const auto known = indices_.find(info.name); known != indices_.end()) {
        if (owners_[known->second] == owner.id && declared_[known->second].value == info.value) {
            complete(known->second);
            return;
        }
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
    slots_.push_back({info.value, info.value});
}

void Tunables::copy_declarations_to(Store& fork) {
    Tunables& copy = fork.system<Tunables>();
    for (std::size_t i = 0; i < declared_.size(); ++i) copy.add(declared_[i], owners_[i]);
}

void Tunables::complete() {
    for (std::size_t i = 0; i < declared_.size(); ++i) {
        if (std::isnan(slots_[i].base)) slots_[i].base = declared_[i].value;
        recompute(complete(i));
    }
}

Object& Tunables::complete(std::size_t index) {
    Object& parent = store_.section(Presence::simulated);
    for (Object* child : parent.children)
        if (const Holder* holder = child->as<Holder>(); holder != nullptr && holder->index == index) return *child;
    return store_.create(store_.kind(Holder::kind), parent, store_.owner(owners_[index]), declared_[index].name);
}

std::string Tunables::owner_of(const std::string& name) const {
    return indices_.contains(name) ? owners_[indices_.at(name)] : "";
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
    slots_[index].base = value;
    recompute(complete(index)); // a restore may have gone back to before its declaration
}

} // namespace steeple::host
