#include "world/api/tables.hpp"

#include <fmt/format.h>

namespace steeple::host {
namespace {

Handle place(Caller caller, Handle body, const steeple_placement* given) {
    const steeple_placement placement = read_sized(given, "the placement");
    Kind& kind = caller.store.kind(required(placement.kind, "the step's kind"));
    if (kind.recipe->code.role != STEEPLE_ROLE_STEP || placement.side > STEEPLE_REPLACE)
        throw Error{fmt::format("cannot place '{}': it is not a step, or the side is unknown", placement.kind)};
    const bool named = placement.name != nullptr && *placement.name != '\0';
    const char* anchor = placement.side == STEEPLE_APPEND ? "" : required(placement.anchor, "the step's anchor");
    const StepEdit edit{
        named ? placement.name : placement.kind, caller.owner.id, placement.side, anchor, placement.optional, false};
    return caller.writable<BodyComponent>(body).steps().place(kind, caller.owner, edit).handle;
}

void remove_step(Caller caller, Handle body, const char* name) {
    caller.writable<BodyComponent>(body).steps().remove(caller.owner, required(name, "the step's name"));
}

Handle step_at(Caller caller, Handle body, std::uint32_t index) {
    const auto& steps = caller.store.at<BodyComponent>(body).steps().running();
    return index < steps.size() ? steps[index]->handle : Handle{};
}

Handle find_step(Caller caller, Handle body, const char* name) {
    return handle_of(caller.store.at<BodyComponent>(body).steps().find(required(name, "the step's name")));
}

void add_to_every_body(Caller caller, const char* kind, const char* name) {
    caller.owner.require_writer("add to every body");
    Kind& found = caller.store.kind(required(kind, "the kind"));
    caller.engine().bodies.add_to_every_body(found, name != nullptr ? name : kind, caller.owner);
}

void fuse(Caller caller, const Id* types, std::uint32_t count, Execute execute) {
    caller.owner.require_writer("fuse steps");
    if (types == nullptr || execute == nullptr || count < 2 || count > StepList::limit)
        throw Error{fmt::format("fusing needs a function and the types of 2 to {} steps", StepList::limit)};
    caller.engine().bodies.fuse({{types, types + count}, execute, caller.owner.id});
}

} // namespace

const steeple_bodies_table bodies_table{.size = sizeof bodies_table,
                                        .place = exported<place>,
                                        .remove = exported<remove_step>,
                                        .step_at = exported<step_at>,
                                        .find_step = exported<find_step>,
                                        .add_to_every_body = exported<add_to_every_body>,
                                        .fuse = exported<fuse>};

} // namespace steeple::host
