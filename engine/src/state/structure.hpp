// Which objects exist, as plain data, and the way back from that to objects.
#pragma once

#include "state/store.hpp"

namespace steeple::host {

struct Structure {
    struct Entry {
        Handle handle;
        Handle parent;
        std::string kind;
        std::string name;
        std::string creator;
        std::vector<Value> arguments;
        Presence presence;
        bool from_setup;
        /// The rest is set where raw bytes go with the structure.
        std::shared_ptr<const Layout> layout = {};
        std::string owner = {};
        bool hashed = true;
    };

    /// Parents first and siblings in order, starting with the root. Local objects are left out.
    std::vector<Entry> entries;
    std::vector<Handle> retired;

    static Structure of(const Store& store);
};

/// Calls `visit` for every object that is not local, in the order of a Structure.
template <class Visit>
void for_each_shared(const Store& store, const Visit& visit) {
    walk(store.root(), [&](Object& object) {
        if (object.presence != Presence::local) visit(object);
        return object.presence != Presence::local;
    });
}

/// Gives a store another structure without running hooks. Objects that are in both keep their instances, and local
/// objects stay while their parents do. All the others are left enabled.
class Restructuring {
public:
    /// Builds the missing objects aside. Throws, with the store unchanged, if one cannot be built.
    Restructuring(Store& store, const Structure& wanted);
    void commit();

private:
    void discard(Object& object);

    Store& store_;
    const Structure& wanted_;
    /// One for each entry.
    std::vector<Object*> objects_;
    std::vector<std::unique_ptr<Object>> built_;
};

} // namespace steeple::host
