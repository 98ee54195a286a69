#include "world/migration.hpp"

#include "world/engine.hpp"

#include <fmt/format.h>

namespace steeple::host {
namespace {

std::uint32_t version_in(const std::vector<Value>& arguments) {
    if (arguments.empty() || arguments.front().type() != STEEPLE_VALUE_NUMBER) return 0;
    const double number = arguments.front().number();
    return number >= 0 && number <= UINT32_MAX ? static_cast<std::uint32_t>(number) : UINT32_MAX;
}

/// Null unless it is one that the kind's own code declares, as opposed to the engine's machinery around it.
const Field* own_field(const Store& store, const SavedObject& saved, const SavedField& value) {
    const Object* object = store.find(saved.handle);
    if (object == nullptr || object->kind.recipe->code.create == nullptr) return nullptr;
    const Field* field = object->kind.layout->find(value.name);
    return field != nullptr && field->piece >= object->kind.data_piece ? field : nullptr;
}

bool has_changed_type(const Store& store, const SavedObject& saved, const SavedField& value) {
    const Field* field = own_field(store, saved, value);
    if (field == nullptr || value.as_set_up) return false;
    if (field->type != value.type) return true;
    if (field->type == STEEPLE_FIELD_BLOCKS) return false;
    const bool is_list = store.at(saved.handle).kind.layout->pieces[field->piece].is_list;
    return is_list && field->count > 0 ? value.values.size() % field->count != 0 : value.values.size() != field->count;
}

class Migrator {
public:
    Migrator(Store& store, const SavedState& saved) : store_{store}, saved_{saved} {}

    std::vector<std::string> run(const Importer& import) {
        std::vector<std::string> messages = import(saved_);
        for (const SavedObject& old : saved_.objects)
            if (const Object* mod = store_.find(old.handle); mod != nullptr && mod->role() == STEEPLE_ROLE_MOD)
                decide(*mod, old);
        if (pending_.empty() && reset_.empty()) return messages;

        // A hook can change anything, so the one sure way to undo a failed one is to begin again without it.
        do messages = import(what_carries_over());
        while (
            !std::all_of(pending_.begin(), pending_.end(), [this](const SavedObject* old) { return migrate(*old); }));
        for (const auto& [id, cause] : reset_)
            messages.push_back(fmt::format("the state of mod '{}' was reset, since {}", id, cause));
        return messages;
    }

private:
    void decide(const Object& mod, const SavedObject& old) {
        const std::uint32_t from = version_in(old.arguments);
        const std::uint32_t to = version_in(mod.arguments());
        if (from == to)
            check_types(old.owner);
        else if (mod.hooks<steeple_mod_hooks>().migrate != nullptr)
            pending_.push_back(&old);
        else
            reset_[old.owner] = fmt::format("its version went from {} to {} and the mod has no `migrate`", from, to);
    }

    void check_types(const std::string& id) {
        for (const SavedObject* object : objects_of(id))
            for (const SavedField& value : object->fields)
                if (has_changed_type(store_, *object, value))
                    reset_.try_emplace(id, fmt::format("field '{}' of '{}' has changed its type. To keep such state, "
                                                       "raise `state_version` and write `migrate`.",
                                                       value.name, object->name));
    }

    [[nodiscard]] std::vector<const SavedObject*> objects_of(const std::string& id) const {
        std::vector<const SavedObject*> objects;
        for (const SavedObject& object : saved_.objects)
            if (object.owner == id) objects.push_back(&object);
        return objects;
    }

    [[nodiscard]] SavedState what_carries_over() const {
        SavedState kept = saved_;
        for (SavedObject& object : kept.objects)
            std::erase_if(object.fields, [&](const SavedField& value) {
                return reset_.contains(object.owner) ? own_field(store_, object, value) != nullptr
                                                     : has_changed_type(store_, object, value);
            });
        return kept;
    }

    /// False if the hook has just failed.
    bool migrate(const SavedObject& old) {
        const Object* mod = store_.find(old.handle);
        if (mod == nullptr || reset_.contains(old.owner)) return true;
        auto& readable = store_.system<OldState>();
        readable.reader = mod->kind.owner;
        readable.objects = objects_of(old.owner);
        const std::size_t faults_before = store_.faults.size();
        std::optional<std::string> failure;
        {
            const Busy migrating{store_};
            call_hook(*mod, mod->hooks<steeple_mod_hooks>().migrate, version_in(old.arguments));
        }
        readable.reader = nullptr;
        if (const char* error = std::exchange(mod->kind.owner->error, nullptr)) failure = error;
        if (store_.faults.size() > faults_before) failure = store_.faults[faults_before].message;
        store_.faults.resize(faults_before);
        if (failure) reset_[old.owner] = fmt::format("its `migrate` failed: {}", *failure);
        return !failure;
    }

    Store& store_;
    const SavedState& saved_;
    /// The saved objects of the mods whose hooks are to run.
    std::vector<const SavedObject*> pending_;
    /// The cause, by the mod's id.
    std::map<std::string, std::string> reset_;
};

} // namespace

std::vector<Value> version_arguments(const ModCode& mod) {
    const std::uint32_t version = read_sized(mod.description, "its description").state_version;
    if (version == 0) return {};
    return {Value{static_cast<double>(version)}};
}

std::vector<std::string> import_and_migrate(Store& store, const SavedState& saved, const Importer& import) {
    return Migrator{store, saved}.run(import);
}

} // namespace steeple::host
