#include "state/object.hpp"

#include "state/builder.hpp"
#include "state/hook_call.hpp"

#include <fmt/format.h>

namespace steeple::host {

bool Owner::may_write(const Object& object) const {
    return presence != Presence::observed || object.presence != Presence::simulated;
}

void Owner::require_writer(std::string_view what) const {
    // Only a true observer is without the structure's version; others have its rights while they show the game.
    if (presence == Presence::observed && structure_version != nullptr)
        throw Error{fmt::format("'{}' may not {} in a layer or a filter. Do it in a tick.", id, what)};
    if (presence == Presence::observed)
        throw Error{
            fmt::format("mod '{}' is an observer, so it may not {}. Declare another category for it.", id, what)};
}

Native::Native(Builder& builder, Id its_family)
    : family{its_family}, object{builder.object}, store{builder.object.store} {}

void Native::describe(std::string& out, int depth) {
    add_line(out, depth, object.name + (object.enabled ? "" : " (disabled)"));
    for (Object* child : object.children) child->native->describe(out, depth + 1);
}

Object::Object(Store& its_store, Kind& its_kind)
    : store{its_store}, kind{its_kind}, foreign{its_kind.owner != &its_store.engine()} {}

void Object::end_instance() {
    const steeple_recipe& code = kind.recipe->code;
    if (self == nullptr || code.create == nullptr || code.destroy == nullptr || kind.owner->cannot_destroy) return;
    const std::size_t faults_before = store.faults.size();
    run_foreign(*this, [&] { code.destroy(self); });
    self = nullptr;
    if (store.faults.size() > faults_before) kind.owner->cannot_destroy = true;
}

Object::~Object() {
    end_instance();
    native.reset();
    for (const auto allocation : allocations) store.memory().release(allocation.data(), allocation.size());
}

const std::vector<Value>& Object::arguments() const {
    static const std::vector<Value> none;
    return shared_arguments != nullptr ? *shared_arguments : none;
}

void Object::set_arguments(std::vector<Value> given) {
    if (given.empty()) return;
    if (role() != STEEPLE_ROLE_STEP || kind.last_arguments == nullptr || *kind.last_arguments != given)
        kind.last_arguments = std::make_shared<const std::vector<Value>>(std::move(given));
    shared_arguments = kind.last_arguments;
}

std::byte* Object::data() const { return kind.data_piece < pieces.size() ? bytes(kind.data_piece).data() : nullptr; }

std::span<std::byte> Object::bytes(std::size_t piece) const {
    const Piece& shape = kind.layout->pieces[piece];
    if (shape.is_list) return static_cast<RawList*>(pieces[piece])->bytes;
    return {static_cast<std::byte*>(pieces[piece]), shape.size};
}

void add_line(std::string& out, int depth, std::string_view text) {
    out.append(2 * static_cast<std::size_t>(depth), ' ').append(text).push_back('\n');
}

std::string to_text(const Value& value, const Store& store) {
    switch (value.type()) {
    case STEEPLE_VALUE_BOOLEAN: return value.boolean() ? "true" : "false";
    case STEEPLE_VALUE_NUMBER: return fmt::format("{}", value.number());
    case STEEPLE_VALUE_TEXT: return value.text();
    case STEEPLE_VALUE_HANDLE: return store.name_of(value.handle());
    case STEEPLE_VALUE_VECTOR: return fmt::format("({}, {})", value.vector().x, value.vector().y);
    default: return "nothing";
    }
}

} // namespace steeple::host
