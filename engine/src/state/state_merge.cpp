#include "state/state_merge.hpp"

#include "state/store.hpp"

#include <fmt/format.h>

#include <set>
#include <unordered_map>

namespace steeple::host {
namespace {

using Key = std::uint64_t;

class Index {
public:
    explicit Index(const SavedState& state) {
        for (const SavedObject& object : state.objects) {
            if (object.handle.id == 0 || !objects_.emplace(object.handle.id, &object).second)
                throw Error{fmt::format("the saved state is malformed: '{}' has no handle of its own", object.name)};
            children_[object.parent.id].push_back(object.handle.id);
        }
    }
    [[nodiscard]] const SavedObject* find(Key key) const {
        const auto found = objects_.find(key);
        return found != objects_.end() ? found->second : nullptr;
    }
    [[nodiscard]] const std::vector<Key>& children(Key key) const {
        const auto found = children_.find(key);
        return found != children_.end() ? found->second : none_;
    }

private:
    std::unordered_map<Key, const SavedObject*> objects_;
    std::unordered_map<Key, std::vector<Key>> children_;
    std::vector<Key> none_;
};

/// Today's object from the setup, with what play changed in the saved one.
SavedObject replay_changes(SavedObject fresh, const SavedObject& saved) {
    fresh.name = saved.name;
    if (saved.moved) fresh.parent = saved.parent;
    if (saved.switched) fresh.enabled = saved.enabled;
    for (const SavedField& played : saved.fields) {
        if (played.as_set_up) continue;
        const auto field = std::ranges::lower_bound(fresh.fields, played.name, {}, &SavedField::name);
        if (field != fresh.fields.end() && field->name == played.name) *field = played;
    }
    return fresh;
}

class Merge {
public:
    Merge(const SavedState& saved, const SavedState& setup, const Availability& available)
        : saved_{saved}, setup_{setup} {
        std::set<Key> retired;
        for (const Handle handle : saved.retired) retired.insert(handle.id);
        for (const SavedObject& fresh : setup.objects) {
            const SavedObject* played = saved_.find(fresh.handle.id);
            if (!retired.contains(fresh.handle.id))
                wanted_[fresh.handle.id] = played != nullptr ? replay_changes(fresh, *played) : fresh;
        }
        const auto is_available = [&](const SavedObject& object) {
            return available.has_owner(object.creator) && available.has_kind(object.kind);
        };
        for (const SavedObject& object : saved.objects)
            if (!object.from_setup && is_available(object)) wanted_.emplace(object.handle.id, object);

        // What play moved under an object that is now absent goes back to where the setup has it.
        for (const SavedObject& fresh : setup.objects)
            if (const auto found = wanted_.find(fresh.handle.id);
                found != wanted_.end() && !wanted_.contains(found->second.parent.id)) {
                found->second.parent = fresh.parent;
                homecomings_.insert(fresh.parent.id);
            }

        const Key root = setup.objects.front().handle.id;
        if (saved_.find(root) == nullptr || !wanted_.contains(root) || wanted_[root].parent.id != 0)
            throw Error{"the saved state is malformed: it does not hold the world itself"};
        result.state.objects.reserve(wanted_.size());
        emit(root, 0);
        result.state.retired = saved.retired;

        std::set<Key> dormant;
        std::set<std::string> told;
        for (const SavedObject& object : saved.objects) {
            if (emitted_.contains(object.handle.id)) continue;
            // What a present mod's setup no longer makes is simply gone.
            if (is_available(object) && !dormant.contains(object.parent.id)) continue;
            dormant.insert(object.handle.id);
            result.dormant.push_back(object);
            if (!available.has_owner(object.creator))
                told.insert(fmt::format("mod '{}' is not loaded; its data is kept for its return", object.creator));
            else if (!available.has_owner(object.owner))
                told.insert(fmt::format("mod '{}' is not loaded; its data is kept for its return", object.owner));
            else if (!available.has_kind(object.kind) && !object.from_setup) // a setup may drop what it likes
                told.insert(fmt::format("kind '{}' of '{}' is not defined, so its objects are put aside. Define it "
                                        "during setup.",
                                        object.kind, object.owner));
        }
        result.messages.assign(told.begin(), told.end());
    }

    MergedState result;

private:
    /// With what is new in the setup after its elder there, where a new run would have it.
    [[nodiscard]] std::vector<Key> played_order(Key key) const {
        std::vector<Key> order = saved_.children(key);
        Key elder = 0;
        for (const Key child : setup_.children(key)) {
            if (saved_.find(child) == nullptr && wanted_.contains(child)) {
                const auto place = std::ranges::find(order, elder);
                order.insert(elder == 0 ? order.begin() : place == order.end() ? place : place + 1, child);
            }
            if (wanted_.contains(child)) elder = child;
        }
        return order;
    }

    void emit(Key key, std::size_t depth) {
        if (depth > depth_limit) throw Error{"the saved state is malformed: its objects nest too deep"};
        emitted_.insert(key);
        result.state.objects.push_back(std::move(wanted_[key])); // only its parent is read again

        const SavedObject* played = saved_.find(key);
        const bool play_decides =
            played != nullptr && (played->reordered || !played->from_setup) && !homecomings_.contains(key);
        const std::array orders{play_decides ? played_order(key) : setup_.children(key),
                                (play_decides ? setup_ : saved_).children(key)};
        for (const auto& order : orders)
            for (const Key child : order)
                if (const auto found = wanted_.find(child);
                    found != wanted_.end() && found->second.parent.id == key && !emitted_.contains(child))
                    emit(child, depth + 1);
    }

    Index saved_;
    Index setup_;
    std::unordered_map<Key, SavedObject> wanted_;
    std::unordered_set<Key> emitted_;
    /// The parents that have such a child back, and so the setup's order too.
    std::set<Key> homecomings_;
};

} // namespace

void mark_changes(SavedState& state, const SavedState& setup) {
    const Index before{setup};
    const Index now{state};
    for (SavedObject& object : state.objects) {
        const SavedObject* fresh = before.find(object.handle.id);
        if (fresh == nullptr) continue;
        object.moved = object.parent != fresh->parent;
        object.switched = object.enabled != fresh->enabled;
        object.reordered = now.children(object.handle.id) != before.children(object.handle.id);
        for (SavedField& field : object.fields) {
            const auto same = std::ranges::lower_bound(fresh->fields, field.name, {}, &SavedField::name);
            field.as_set_up = same != fresh->fields.end() && *same == field;
        }
    }
}

MergedState merge_state(const SavedState& saved, const SavedState& setup, const Availability& available) {
    return std::move(Merge{saved, setup, available}.result);
}

} // namespace steeple::host
