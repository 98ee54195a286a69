// Constructs one object from its recipe and binds it to its state.
#pragma once

#include "state/store.hpp"

namespace steeple::host {

class Builder : public steeple_builder {
public:
    /// Runs no hook but the recipe's `create`. Throws an Error that names the kind.
    static void build(Object& object);

    /// A piece of state, which a native keeps a reference to.
    template <class T>
    T& state(const char* name, const T& initial = {}, Meaning meaning = {}, void* storage = nullptr) {
        FieldList list{&initial, meaning};
        if (!object.kind.layout) list.add(name, initial);
        return *static_cast<T*>(add_piece(&initial, sizeof(T), list.fields(), storage));
    }
    template <class T>
    void list(List<T>& list, const char* name, Meaning meaning = {}) {
        const T element{};
        FieldList fields{&element, meaning};
        if (!object.kind.layout) fields.add(name, element);
        declare({sizeof(T), true, {}}, fields.fields());
        object.pieces.push_back(static_cast<RawList*>(&list));
    }

    Object& object;

private:
    explicit Builder(Object& built);

    void* add_piece(const void* initial, std::size_t bytes, std::span<const steeple_field> fields, void* storage);
    void declare(Piece piece, std::span<const steeple_field> fields);
    template <class Function>
    static auto attempt(steeple_builder* builder, const Function& function) noexcept;

    Layout layout_;
    std::size_t last_fixed_piece_ = 0;
};

} // namespace steeple::host
